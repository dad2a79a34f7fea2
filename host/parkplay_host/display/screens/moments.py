"""The big moments: a sign flies to a player, slams down before their seat, and fades."""

import math

from pygame import Surface

from parkplay_engine import COLORS

from ..layout.geometry import between, clamp, ease
from ..layout.seating import Seating
from ..layout.sign_place import sign_place
from ..motion.cue import Cue
from ..paint import sprites
from ..paint.stamps import stamp
from ..paint.theme import BLUE, GREEN, GROUND, RED, TEXT, YELLOW
from .base import Page
from .effects import scatter

# The words that are shouted, with their ground and ink.
_SHOUTS = {
    "jump_in": (BLUE, TEXT),
    "catch": (RED, TEXT),
    "forgot": (RED, TEXT),
    "challenge_won": (RED, TEXT),
    "challenge_lost": (GREEN, GROUND),
}
_FROM_THE_PILE = ("penalty", "pending", "skip", "reverse", "run")
_WITH_A_SIGN = (*_FROM_THE_PILE, *_SHOUTS, "uno")
_INKED = 0.86  # of a sign's picture, across and down. It is tilted, so its corners are empty


def starring(running: list[Cue]) -> set[int]:
    """The seats that something is happening to. They are drawn last, so that nothing can hide them."""
    return {cue.subject for cue in running if cue.kind in (*_WITH_A_SIGN, "out")}


class Moments(Page):
    def draw_behind(self, seating: Seating) -> None:
        """What bursts out from under the piles and the seats."""
        now, middle = self.context.now, seating.middle
        for cue in self.context.timeline.running(now):
            if cue.kind in ("wild", "color"):
                color = cue.event["color"]
                scatter(self.scene, middle.center, 760 * middle.size, [color], cue.recovery(now), 27)
            elif cue.kind in ("uno", "out"):
                face = seating.face(cue.subject)
                scatter(self.scene, face, 480 * seating.size, COLORS, cue.recovery(now), 24)

    def draw_on(self, seating: Seating) -> None:
        now, self.seating = self.context.now, seating
        signs = [cue for cue in self.context.timeline.running(now) if cue.kind in _WITH_A_SIGN]
        for place, cue in enumerate(signs):
            if not any(later.subject == cue.subject and now >= later.hit for later in signs[place + 1 :]):
                self._slam(cue, self._sign(cue), now)

    def _sign(self, cue: Cue) -> Surface:
        def px(units: float) -> int:
            return self.scene.px(units * min(1.3, self.seating.middle.size))

        match cue.kind:
            case "penalty" | "pending":
                return stamp(f"+{cue.event['cards']}", px(124), RED, TEXT)
            case "skip":
                return sprites.icon("skip", px(210), TEXT)
            case "reverse":
                return sprites.icon("u_turn", px(210), TEXT)
            case "run":
                assert self.view["table"]
                return stamp(f"{self.view['table']['top'][1]} +", px(84), BLUE, TEXT)
            case "uno":
                return stamp("UNO!", px(104), YELLOW, GROUND)
            case _:
                return stamp(self.say(f"stamp.{cue.kind}"), px(68), *_SHOUTS[cue.kind])

    def _slam(self, cue: Cue, sign: Surface, now: float) -> None:
        width, height = (side * _INKED / self.layout.scale for side in sign.get_size())
        place, zoom = sign_place(self.layout, len(self.players), cue.subject, (width, height))
        if (share := cue.build_up(now)) < 1:
            start = self.seating.face(cue.event["seat"])
            if cue.kind in _FROM_THE_PILE:
                start = self.seating.middle.center
            spin = 270 * (1 - share) * (cue.kind == "reverse")
            zoom *= 0.15 + 1.1 * share**2
            self.scene.put(sign, between(start, place, ease(share)), zoom=zoom, turn=spin)
            return
        since, fading = now - cue.hit, clamp((now - cue.end) / 0.25 + 1)
        bounce = 0.25 * math.cos(since * 22) * max(0, 1 - since / 0.3) ** 2
        self.scene.put(sign, place, alpha=1 - fading, zoom=zoom * (1 + bounce - 0.3 * fading))
