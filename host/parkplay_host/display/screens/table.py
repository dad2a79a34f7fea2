"""A round in play: the piles in the middle, the seats round them, and the car on the road outside."""

import math

import pygame

from parkplay_engine.for_host import COLOR_OF, RANK_OF

from ...art import PAINT
from ...protocol.views import EventView
from ..layout.geometry import around, beside, clamp, rows
from ..layout.scenery import round_the_table
from ..layout.seating import CAR_LENGTH, DISCARD_WIDTH, DRAW_PILE_WIDTH, SIGN_WIDTH, Seating, seating_of
from ..paint import sprites
from ..paint.scene import Scene
from ..paint.theme import EDGE, MUTED, RAISED, RED, TEXT, YELLOW
from .base import DrawContext, Page
from .moments import Flights, Moments, starring
from .seats import Seats

# The little car, which shows whose turn it is and which way play goes.

_PUFFS = 5
_ARROWS_APART = 110


class Car(Page):
    def draw_on(self, seating: Seating, color: str | None) -> None:
        self.seating, self.length = seating, seating.road.width * CAR_LENGTH
        now, timeline = self.context.now, self.context.timeline
        for cue in timeline.running(now):
            if cue.kind == "reverse" and now >= cue.hit:
                self._arrows(seating.stops[cue.subject], cue.recovery(now))
        self._exhaust()
        place, heading = self._at(now)
        self.scene.put(sprites.car(color, self.scene.px(self.length)), place, turn=-heading % 360)

    def _at(self, time: float) -> tuple[tuple[float, float], float]:
        position, facing = self.context.timeline.drive.pose(time)
        place, heading = self.seating.road.at(
            self.seating.distance(position), inward=self.length * 0.2 * (1 - facing**2)
        )
        return place, heading + 90 * (1 - facing)

    def _exhaust(self) -> None:
        """Puffs stay where the car's tail was, if it was moving."""
        every, pose = 0.07, self.context.timeline.drive.pose
        if self.context.now >= self.context.timeline.drive.arrives:
            return
        for puff in range(_PUFFS):
            time = (self.context.now // every - puff) * every
            if pose(time) != pose(time - every):
                (x, y), heading = self._at(time)
                tail, age = math.radians(heading), (self.context.now - time) / (every * _PUFFS)
                place = (x - math.cos(tail) * self.length * 0.5, y - math.sin(tail) * self.length * 0.5)
                self.scene.put(
                    sprites.halo(self.scene.px(self.length * 0.5), TEXT), place, alpha=0.6 * (1 - age)
                )

    def _arrows(self, origin: float, progress: float) -> None:
        """After a Reverse, they light up once round the road, in the new direction."""
        assert self.view["table"]
        road, direction = self.seating.road, self.view["table"]["direction"]
        count = round(road.length / _ARROWS_APART)
        for arrow in range(1, count):
            if 0 < (lit := (progress * 1.6 - arrow / count) / 0.6) < 1:
                place, heading = road.at(origin + direction * road.length * arrow / count)
                heading = round((heading + 180 * (direction < 0)) / 10) % 36 * 10
                arrow_picture = sprites.chevron(self.scene.px(road.width), YELLOW, heading)
                self.scene.put(arrow_picture, place, alpha=min(1, 3 * (1 - lit)))


# The line that says what just happened.

# Kinds that begin a move. The rest follow from one.
_OPENERS = ("deal", "play", "color", "draw", "pass", "uno", "catch", "challenge_won", "challenge_lost")


def narrate(page: Page) -> list[str]:
    """The last move that has been shown, and the last thing that came of it."""
    events = page.context.timeline.told(page.view["events"], page.context.now)
    start = max(len(events) - 1, 0)
    while start and events[start]["kind"] not in _OPENERS and events[start - 1]["kind"] != "pending":
        start -= 1
    move = events[start:]
    if len(move) == 1 and start and events[start - 1]["kind"] == "jump_in":
        move = events[start - 1 :]
    return [_sentence(page, event) for event in move[:1] + move[1:][-1:]]


def _sentence(page: Page, event: EventView) -> str:
    kind: str = event["kind"]
    words: dict[str, object] = {"count": event.get("cards", 0)}
    if "seat" in event:
        words["name"] = page.name(page.players[event["seat"]])
    if "target" in event:
        words["target"] = page.name(page.players[event["target"]])
    if "color" in event:
        words["color"] = page.say(f"color.{event['color']}")
    if "card" in event:
        words["card"] = _card_name(page, event["card"])
        if kind == "play" and not COLOR_OF[event["card"]]:
            kind = "play_wild"
    return page.say(f"event.{kind}", **words)


def _card_name(page: Page, card: str) -> str:
    if RANK_OF[card].isdigit():
        return page.say(f"card.{COLOR_OF[card]}", number=RANK_OF[card])
    return page.say(f"card.{card}")


_COLOR_CHANGE = 0.25  # seconds


class TableScreen(Page):
    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        self.table = context.timeline.table(context.now)
        self.seating = seating_of(self.layout, len(self.players))
        self.middle = self.seating.middle
        self.pile = context.timeline.pile(context.now)
        self.color = self.pile[-1].color if self.pile else None

    def draw(self) -> None:
        scene, context, seating = self.scene, self.context, self.seating
        scene.set_in(round_the_table(self.layout, len(self.players)), self._light())
        scene.note = self.middle.note or scene.note
        moments, seats = Moments(scene, context), Seats(scene, context, seating, self.table)
        Car(scene, context).draw_on(seating, self.color)
        moments.draw_behind(seating)
        self._draw_pile()
        self._discards()
        self._color()
        stars = starring(context.timeline.running(context.now))
        for seat in range(len(self.players)):
            if seat not in stars:
                seats.draw_seat(seat)
        Flights(scene, context).draw_on(seating)
        moments.draw_on(seating)
        self._caption()
        for seat in sorted(stars):
            seats.draw_seat(seat)

    @property
    def _color_change(self) -> float:
        """How far the last change of color has got."""
        if len(self.pile) < 2 or self.pile[-2].color == self.color:
            return 1
        return clamp((self.context.now - self.pile[-1].lands) / _COLOR_CHANGE)

    def _light(self) -> pygame.Color:
        """It changes in a few steps, as each step repaints the whole screen."""
        lights = [self.accent] * 2 + [PAINT.get(discard.color or "", self.accent) for discard in self.pile]
        return pygame.Color(lights[-2]).lerp(lights[-1], min(1, (int(3 * self._color_change) + 1) / 3))

    def _draw_pile(self) -> None:
        scene, size, center = self.scene, self.middle.size, self.middle.draw_pile
        left = self.table["draw_pile"]
        back = sprites.card("back", scene.px(DRAW_PILE_WIDTH * size))
        for layer in reversed(range(min(4, 1 + left // 12))):
            scene.put(back, beside(center, -layer, layer * 4 - 8, size), "card", 1 if left else 0.2)
        label = around(beside(center, 0, 98, size), 110 * size, 42 * size)
        self.pill(str(left), label, 28 * size, RAISED, MUTED, EDGE)
        if penalty := self.table["penalty"]:
            badge = around(beside(center, 0, -10, size), 136 * size, 92 * size)
            self.pill(f"+{penalty}", badge, 56 * size, RED, TEXT, TEXT)

    def _discards(self) -> None:
        for discard in self.pile:
            card = sprites.card(discard.card, self.scene.px(DISCARD_WIDTH * self.middle.size), discard.tilt)
            self.scene.put(card, self.middle.center, "card")

    def _color(self) -> None:
        if self.color:
            size, center = self.middle.size, self.middle.sign
            sign = sprites.color_sign(self.color, self.scene.px(SIGN_WIDTH * size))
            self.scene.put(sign, center, zoom=1 + 0.4 * math.sin(math.pi * self._color_change))
            name = around(beside(center, 0, 82, size), 122 * size, 44 * size)
            self.scene.text(self.say(f"color.{self.color}"), name, 34 * size)

    def _caption(self) -> None:
        box, said = self.middle.line, narrate(self)
        for row, line, color in zip(rows(box, None, None), said, (TEXT, YELLOW), strict=False):
            self.scene.text(line, row, 32 * self.middle.size, color)
