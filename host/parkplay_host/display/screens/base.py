"""The page that every screen draws on, and the widgets that they share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Surface

from parkplay_engine.for_host import Side

from ...art.cards import Look
from ...art.characters import ANIMALS, PLAIN, ROBOTS, Character, Mood
from ...art.fairground import PLACES, Sky
from ...common.catalog import say
from ...protocol.choices import Reaction
from ...protocol.views import PlayerView, PublicView, everyone
from ...settings import Screen, Settings
from ..controls import Action, Controls, Open, Skip
from ..kiosk_policy import screen_policy
from ..layout import Box, PageLayout, Point, around, at_most, beside, clamp, columns, ease, layout_of
from ..paint import ACCENT, EDGE, FOCUS, GROUND, RAISED, RED, TEXT, YELLOW, sprites
from ..paint.lettering import legible
from ..paint.scene import Scene
from ..paint.scenery import from_afar
from ..room_link import Status
from ..timeline import Timeline

BUTTON_HEIGHT = 96

_SKIES: dict[Look | None, Sky] = {"day": "day", "ruthless": "storm"}
_ANSWERS: dict[Reaction, Mood] = {
    "laugh": "smug", "wow": "delighted", "cry": "worried", "cool": "smug", "clap": "delighted",
    "hurry": "worried", "horn": "shocked",
}  # fmt: skip
_TURNING = 0.18  # the share of a Flip's sweep in which a card turns edge on


class Button(NamedTuple):
    icon: str
    label: str
    action: Action
    primary: bool = False


class Canvas:
    """A scene in the making, with the widgets that need no game. Setup draws on this alone."""

    def __init__(self, layout: PageLayout, accent: str = ACCENT, sky: Sky = "night", place: int = 0) -> None:
        self.layout, self.sky, self.place, self._accent = layout, sky, place, accent
        self.scene = Scene(layout)

    def fair_from_afar(self, color: str | None = None) -> None:
        self.scene.set_backdrop(
            from_afar(self.layout)._replace(place=self.place), self.sky, color or self._accent
        )

    def pill(self, text: str, box: Box, size: float, color: str, ink: str, edge: str | None = None) -> None:
        """As wide as its text, within the box."""
        box = at_most(box, max(box.height, self.scene.width_of(text, size) + size * 1.1))
        self.scene.panel(box, color, box.height / 2, edge)
        self.scene.text(text, box.inflate(-size * 0.7, 0), size, ink)

    def button_row(self, box: Box, *buttons: Button) -> None:
        """In the middle of the box, each as wide as its label asks."""
        wants = [
            self.scene.width_of(b.label, 34) + (190 if b.primary else 130) if b.label else 0 for b in buttons
        ]
        fixed = 16 * (len(buttons) - 1) + BUTTON_HEIGHT * wants.count(0)
        share = min(1, (box.width - fixed) / max(1, sum(wants)))
        row = at_most(box, fixed + sum(wants) * share, BUTTON_HEIGHT)
        widths = [want * share or BUTTON_HEIGHT for want in wants]
        for button, place in zip(buttons, columns(row, *widths, gap=16), strict=True):
            self.button(button, place)

    def button(self, button: Button, box: Box, reach: float = 0) -> None:
        """A press counts up to `reach` outside the box."""
        scene = self.scene
        ink = GROUND if button.primary else TEXT
        scene.panel(
            box, YELLOW if button.primary else RAISED, box.height / 2, None if button.primary else EDGE
        )
        if button.label:
            content = at_most(box.inflate(-48, -12), scene.width_of(button.label, 34) + 54)
            icon, label = columns(content, 42, None, gap=10)
            scene.icon(button.icon, icon.center, 42, ink)
            scene.text(button.label, label, 34, ink)
        else:
            scene.icon(button.icon, box.center, box.height * 0.5, ink)
        scene.target(box.inflate(2 * reach, 2 * reach), button.action, button.primary)

    def brand(self, box: Box) -> None:
        size = box.height * 0.62
        row = at_most(box, box.height * 1.25 + self.scene.width_of("Parkplay", size))
        mark, word = columns(row, box.height * 1.2, None)
        self.scene.art("logo", mark.center, box.height * 1.1)
        self.scene.text("Parkplay", word, size, align=1)

    def focus_ring(self, focus: int | None) -> None:
        targets = self.scene.focusable
        if focus is not None and focus < len(targets):
            box = targets[focus].box.inflate(12, 12)
            radius = box.height / 2 if box.height < 115 else 32
            self.scene.outline(box, self.scene.ink(FOCUS, box.topleft), radius, 5)


class Page(Canvas):
    """One frame of the game: everything that it is drawn from, and the scene that it is drawn into."""

    def __init__(
        self,
        screen: Screen,
        view: PublicView,
        status: Status,
        settings: Settings,
        timeline: Timeline | None = None,
        controls: Controls | None = None,
        now: float = 0,
        headline: str | None = None,
        sunlit: bool = False,
    ) -> None:
        self.view, self.room, self.players = view, view["room"], view["room"]["players"]
        self.status, self.settings, self.now = status, settings, now
        self.timeline, self.controls = timeline or Timeline(), controls or Controls()
        self.headline = headline  # a catalog key, during a kiosk's show
        self.running, self.animated = self.timeline.running(now), self.timeline.animated(now)
        self.act = self.timeline.act(now)
        self.policy = screen_policy(view, settings)
        self.takes_presses = self.policy.has_buttons and not status.watch_only
        self.look = self._look_of(self.timeline.side(now))
        self.sky_side, self.swept = self.timeline.sky(now)
        look = self._look_of(self.sky_side)
        # The night side stays dark in the sun, since the sky tells which side is up.
        sky = "day" if sunlit and look != "night" else _SKIES.get(look, "night")
        place = (self.room["trip"]["stop"] - 1) % len(PLACES)
        accent = RED if sky == "storm" else PLACES[place].light or self.policy.accent
        super().__init__(layout_of(screen, self.policy.has_stand), accent, sky, place)

    def _look_of(self, side: Side) -> Look | None:
        """What the deck's cards wear with that side up."""
        looks: dict[str, Look] = {"two_sided": side, "ruthless": "ruthless"}
        return looks.get(self.room["rules"]["deck"])

    @property
    def everyone(self) -> list[PlayerView]:
        return everyone(self.room)

    @property
    def waiting_here(self) -> list[PlayerView]:
        return [player for player in self.room["waiting"] if not player["away"]]

    # Words

    def say(self, key: str, **values: object) -> str:
        return say(self.settings.language, key, **values)

    def player(self, id: int | None) -> PlayerView | None:
        return next((one for one in self.everyone if one["id"] == id), None)

    def name(self, player: PlayerView) -> str:
        """A name that no font here can draw gives way to a number."""
        return legible(player["name"]) or self.say("player.numbered", number=self.everyone.index(player) + 1)

    def names(self, players: Sequence[PlayerView]) -> str:
        return " & ".join(map(self.name, players))

    def goal(self, target: int) -> str:
        return self.say("rule.target.points", count=target) if target else self.say("rule.target.none")

    def standing(self, player: PlayerView) -> str | None:
        """What sets a player apart just now, in a word or two."""
        if player["leaving"]:
            return self.say("player.leaving")
        if player["away"]:
            return self.say("player.covered" if player["covered"] else "player.away")
        if player["team"] is not None:
            return self.say("player.team", number=player["team"] + 1)
        return None

    # Widgets

    def card(self, name: str, width: float, tilt: int = 0) -> Surface:
        """A face or the "back", in the deck's look."""
        return sprites.card(name, self.scene.px(width), tilt, self.look)

    def turning(self, cards: Surface) -> Surface:
        """In a Flip, cards are edge on when half the sky is swept. Few widths make few pictures."""
        away = abs(self.swept - 0.5) / _TURNING
        return sprites.narrowed(cards, (0.14, 0.48, 0.8)[int(away * 3)]) if away < 1 else cards

    def face(
        self, player: PlayerView, center: Point, width: float, mood: Mood = "calm", *, greeted: bool = True
    ) -> None:
        """Unless `greeted` is off, the player's reactions appear beside this face."""
        scene = self.scene
        picture = sprites.face(character_of(player), self._struck(player) or mood, scene.px(width))
        if player["away"]:
            scene.panel(around(center, width, width), GROUND, width)
        box = scene.put(picture, center, "face", 0.35 if player["away"] else 1)
        if greeted:
            scene.faces[player["id"]] = box
        for hat in (prize for prize in player["wears"] if prize.startswith("hat/")):
            picture = sprites.prize(hat, scene.px(width * 0.62))
            scene.put(picture, beside(center, 0, -0.43, width), alpha=0.35 if player["away"] else 1)
        if player["little"]:
            scene.icon("balloon", beside(center, -0.46, -0.12, width), width * 0.46)
        if player["covered"]:
            scene.art("avatar/bot", (center[0] - width * 0.3, center[1] + width * 0.22), width * 0.52)

    def racer(self, player: PlayerView, center: Point, length: float, mood: Mood = "calm") -> None:
        """The player in their car."""
        mood, wears = self._struck(player) or mood, tuple(player["wears"])
        if player["little"]:
            self.scene.icon("balloon", beside(center, 0.34, -0.16, length), length * 0.34)
        picture = sprites.racer(character_of(player), mood, self.scene.px(length), wears)
        self.scene.put(picture, center, "face", 0.35 if player["away"] else 1)
        driver = around(beside(center, -0.07, -0.11, length), length / 2, length / 2)
        self.scene.faces.setdefault(player["id"], driver)

    def _struck(self, player: PlayerView) -> Mood | None:
        """The face that they pull at a reaction that was thrown at them."""
        thrown = (cue for cue in self.running if cue.event.get("at") == player["id"] and self.now >= cue.hit)
        return next((_ANSWERS[cue.event["reaction"]] for cue in thrown), None)

    def skippable(self) -> None:
        """While something is staged, a press anywhere ends that."""
        if self.act and self.takes_presses:
            self.scene.target(self.layout.safe, Skip(), primary=True)

    def buttons(self, box: Box, *buttons: Button) -> None:
        """A row of them. A kiosk has none, and nor has a browser's table."""
        if not self.policy.has_buttons:
            return
        if self.status.watch_only:
            self.scene.text(
                self.say("watch.use_phone"), at_most(box, height=BUTTON_HEIGHT), 32, YELLOW, bold=False
            )
        else:
            self.button_row(box, *buttons)

    def menu_button(self) -> None:
        if self.takes_presses:
            self.button(Button("menu", "", Open("menu")), self.layout.menu, reach=12)

    def signal_label(self) -> None:
        """Marks a simulated signal, and play in a car that is switched off."""
        view, has_room = self.view, self.scene.label == self.layout.label  # not so above the piles
        applies = {
            f"signal.{view['signal'] if has_room else 'sim'}": view["simulated"],
            "signal.keys": view["simulated"] and self.status.can_shift and has_room,
            "signal.off": view["car_off"] and not view["lock"],
        }
        label = " · ".join(self.say(key) for key in applies if applies[key])
        if label and self.status.watch_only:  # a pill would look like a button
            self.scene.text(label, self.scene.label, 24, YELLOW)
        elif label:
            self.pill(label, self.scene.label, 24, "#2b2208", YELLOW, "#6b5416")


def character_of(player: PlayerView) -> Character:
    return ROBOTS.get(player["name"], PLAIN) if player["bot"] else ANIMALS[player["avatar"]]


def scatter(
    scene: Scene, center: Point, reach: float, colors: Sequence[str], progress: float, pieces: int = 16
) -> None:
    """The colors' shapes fly apart, sink and fade."""
    if 0 < progress < 1:
        for piece in range(pieces):
            angle = math.tau * piece * 0.382  # the golden angle leaves no gaps
            far = (1, 0.78, 0.56)[piece % 3]
            x, y = beside(center, math.cos(angle), math.sin(angle), reach * far * ease(progress))
            place, width = (x, y + reach * 0.2 * progress**2), min(84, reach * 0.15) * far
            scene.art(f"suit/{colors[piece % len(colors)]}", place, width, clamp((1 - progress) * 2.5))
