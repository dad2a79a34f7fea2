"""The players at the table: their faces, how many cards they hold, and how they stand."""

import math
from functools import lru_cache
from typing import NamedTuple

from ...art.characters import Mood
from ...art.shapes import ORANGE
from ...protocol.views import PlayerView, TableView
from ..layout import PageLayout, Point, around, beside, columns, spring
from ..paint import EDGE, GROUND, MUTED, RAISED, RED, TEAMS, TEXT, YELLOW, sprites
from ..paint.scene import Scene, Sprite
from ..seating import FACE_WIDTH, SEAT_WIDTH, Seating
from ..timeline import HANDS_IN_FLIGHT, Cue, MomentKind
from .base import Page

FAN_CARD_WIDTH = 48
_MOST_IN_FAN = 7
_HURRY_SECONDS = 5
_SHAKE_SECONDS = 0.5
_FEW_CARDS, _MANY_CARDS = 2, 10
_IN_DANGER, _ON_THE_BRINK = 0.7, 0.85  # shares of the hand that is knocked out

# Moods after a moment's hit: of the seat that it happens to, and of the seat that did it, if that is another.
_AFTER: dict[MomentKind, tuple[Mood, Mood]] = {
    "penalty": ("shocked", "shocked"),
    "one_by_one": ("shocked", "shocked"),
    "knockout": ("shocked", "shocked"),
    "roulette": ("worried", "worried"),
    "skip_all": ("smug", "smug"),
    "discard_all": ("delighted", "delighted"),
    "skip": ("shocked", "shocked"),
    "forgot": ("shocked", "shocked"),
    "pending": ("worried", "worried"),
    "catch": ("shocked", "smug"),
    "challenge_won": ("shocked", "smug"),
    "challenge_lost": ("smug", "shocked"),
    "wild": ("smug", "smug"),
    "reverse": ("smug", "smug"),
    "jump_in": ("delighted", "delighted"),
    "uno": ("delighted", "delighted"),
}


class Seats:
    def __init__(self, page: Page, seating: Seating, table: TableView, skipped: dict[int, float]) -> None:
        self._page, self._seating, self._table, self._skipped = page, seating, table, skipped
        self._counts, self._out = page.timeline.counts(page.now), page.timeline.out(page.now)
        self._moods = _moods(page.players, table, page.running, page.now)

    def draw(self, seat: int) -> None:
        page, scene, size, table = self._page, self._page.scene, self._seating.size, self._table
        face, hand, on_turn = self._seating.face(seat), self._seating.hand(seat), table["turn"] == seat
        count = None if seat in self._out or self._hand_is_in_the_air(seat) else self._counts[seat]
        if on_turn:
            scene.put(sprites.halo(scene.px(290 * size), "#ffe08a"), face)
        if count:
            if (danger := self._danger(count)) >= _IN_DANGER:
                width = 160 if danger >= _ON_THE_BRINK else 124
                scene.icon("flame", beside(hand, 0, 32 - width * 0.42, size), width * size)
            fan = sprites.fan(min(count, _MOST_IN_FAN), scene.px(FAN_CARD_WIDTH * size), page.look)
            scene.put(page.turning(fan), hand)
        self._plate(seat, on_turn)
        face = beside(face, *self._jolt(seat, self._moods[seat]), size)
        page.face(page.players[seat], face, FACE_WIDTH * size, self._moods[seat])
        if on_turn:
            self._turn_ring(face)
        if (sprung := self._skipped.get(seat, 0)) > 0:
            scene.put(
                sprites.icon("skip", scene.px(FACE_WIDTH * 0.9 * size), TEXT), face, zoom=spring(sprung)
            )
        if seat in self._out:
            scene.icon("cone", hand, 96 * size)
        elif table["outcome"] and table["outcome"]["winner"] == seat:
            scene.icon("crown", hand, 100 * size)
        elif count is not None:
            self._count(hand, count)
            tag = around(beside(hand, 4, -38, size), 112 * size, 48 * size)
            if seat in table["called"]:
                page.pill("UNO!", tag, 36 * size, YELLOW, GROUND, GROUND)
            elif seat == table["exposed"] and not self._has_hit("catch"):
                page.pill("UNO?", tag, 36 * size, RED, TEXT, TEXT)

    def _danger(self, count: int) -> float:
        """How full a hand is, where 1 is knocked out."""
        limit: int = self._page.room["rules"]["knockout"]
        return count / limit if limit else 0

    def _has_hit(self, kind: MomentKind) -> bool:
        return any(cue.kind == kind and self._page.now >= cue.hit for cue in self._page.running)

    def _hand_is_in_the_air(self, seat: int) -> bool:
        return any(
            cue.kind == "rotate" or seat in (cue.subject, cue.event["seat"])
            for cue in self._page.running
            if cue.kind in HANDS_IN_FLIGHT and self._page.now < cue.hit
        )

    def _jolt(self, seat: int, mood: Mood) -> Point:
        """A blow shakes a face, and joy makes it hop."""
        page = self._page
        hits = (page.now - cue.hit for cue in page.animated if cue.is_move and cue.subject == seat)
        share = min((since for since in hits if since >= 0), default=math.inf) / _SHAKE_SECONDS
        if share >= 1:
            return (0, 0)
        if mood == "shocked":
            return (12 * math.sin(share * 3 * math.pi) * (1 - share), 0)
        return (0, -20 * abs(math.sin(share * math.pi)) * (mood == "delighted"))

    def _plate(self, seat: int, on_turn: bool) -> None:
        page, table, player = self._page, self._table, self._page.players[seat]
        # What a round has earned is counted in on the next page.
        score = table["scores"][seat] - (table["outcome"]["gains"][seat] if table["outcome"] else 0)
        is_out = seat in self._out
        standing = page.say("player.out") if is_out else page.standing(player)
        plate = _Plate(page.name(player), standing, score, player["team"], on_turn and not is_out, is_out)
        center = beside(self._seating.seats[seat].center, 0, 59, self._seating.size)
        page.scene.sprites += _plate_sprites(page.layout, plate, center, self._seating.size)

    def _turn_ring(self, face: Point) -> None:
        """With a turn timer, the ring runs down by the second."""
        scene, size, timer = self._page.scene, self._seating.size, self._page.room["timer"]
        left, width = self._page.timeline.time_left(self._page.now), scene.px((FACE_WIDTH + 14) * size)
        if left is None or not timer:
            scene.put(sprites.ring(width, YELLOW), face)
            return
        seconds = math.ceil(left)
        scene.put(sprites.ring(width, EDGE), face)
        scene.put(sprites.ring(width, RED if seconds <= _HURRY_SECONDS else YELLOW, seconds / timer), face)
        if seconds <= _HURRY_SECONDS:
            badge = around(beside(face, -46, -42, size), 50 * size, 50 * size)
            self._page.pill(str(seconds), badge, 34 * size, RED, TEXT)

    def _count(self, hand: Point, count: int) -> None:
        size = self._seating.size
        if (danger := self._danger(count)) >= _IN_DANGER:
            self._count_to_the_limit(
                hand, count, *((RED, TEXT) if danger >= _ON_THE_BRINK else (ORANGE, GROUND))
            )
            return
        badge = around(beside(hand, 18, 22, size), (62 if count < 10 else 76) * size, 62 * size)
        last_card = count == 1 and not any(cue.kind == "deal" for cue in self._page.running)
        ground, ink = (RED, TEXT) if last_card else (TEXT, GROUND)
        self._page.scene.panel(badge, ground, badge.height, GROUND)
        self._page.scene.text(str(count), badge.inflate(-10 * size, -2 * size), 47 * size, ink)

    def _count_to_the_limit(self, hand: Point, count: int, ground: str, ink: str) -> None:
        scene, size = self._page.scene, self._seating.size
        badge = around(beside(hand, 12, 22, size), 112 * size, 62 * size)
        scene.panel(badge, ground, badge.height, GROUND)
        held, limit = columns(badge.inflate(-14 * size, -2 * size), None, 40 * size)
        scene.text(str(count), held, 45 * size, ink, align=1)
        scene.text(
            f"/{self._page.room['rules']['knockout']}", limit.move(0, 6 * size), 23 * size, ink, align=-1
        )


def _moods(players: list[PlayerView], table: TableView, running: list[Cue], now: float) -> list[Mood]:
    """By seat, the face that is pulled. It follows from what everyone sees, so it gives no card away."""
    found = [_lasting_mood(players, table, seat) for seat in range(len(players))]
    for cue in running:
        if cue.kind in _AFTER:
            for seat, mood in zip((cue.subject, cue.event["seat"]), _AFTER[cue.kind], strict=True):
                found[seat] = "worried" if mood == "shocked" and now < cue.hit else mood
    return found


def _lasting_mood(players: list[PlayerView], table: TableView, seat: int) -> Mood:
    counts, team = table["counts"], players[seat]["team"]
    if seat in table["out"]:
        return "shocked"
    if table["outcome"]:
        return "delighted" if seat in table["outcome"]["team"] else "worried"
    if seat == table["exposed"] or (table["facing"] and seat == table["turn"]):
        return "worried"
    if counts[seat] <= _FEW_CARDS:
        return "smug"
    rivals = [
        count for count, other in zip(counts, players, strict=True) if team is None or other["team"] != team
    ]
    return "worried" if counts[seat] >= _MANY_CARDS or 1 in rivals else "calm"


class _Plate(NamedTuple):
    """What is written under a seat."""

    name: str
    standing: str | None  # such as "away"
    score: int
    team: int | None
    on_turn: bool
    is_out: bool


@lru_cache(maxsize=20)  # plates seldom change, and laying out ten takes a quarter of a frame
def _plate_sprites(layout: PageLayout, plate: _Plate, center: Point, size: float) -> tuple[Sprite, ...]:
    scene, on_turn = Scene(layout), plate.on_turn
    box = around(center, SEAT_WIDTH * size, 90 * size)
    team = None if plate.team is None else TEAMS[plate.team]
    ground = GROUND if plate.is_out else RAISED
    scene.panel(box, YELLOW if on_turn else ground, 34 * size, team or (TEXT if on_turn else EDGE))
    name = around(beside(box.center, 0, -13, size), box.width - 24 * size, 46 * size)
    scene.text(plate.name, name, 37 * size, GROUND if on_turn else MUTED if plate.is_out else TEXT)
    ink = GROUND if on_turn else ORANGE if plate.is_out else team or YELLOW
    line = around(beside(box.center, 0, 24, size), name.width, 42 * size)
    if plate.standing:
        scene.text(f"{plate.standing} · {plate.score}", line.inflate(0, -8 * size), 28 * size, ink)
    else:
        width = scene.width_of(str(plate.score), 33 * size)
        flag, number = columns(around(line.center, width + 34 * size, line.height), None, width, gap=6 * size)
        scene.icon("finish", flag.center, 28 * size)
        scene.text(str(plate.score), number, 33 * size, ink)
    return tuple(scene.sprites)
