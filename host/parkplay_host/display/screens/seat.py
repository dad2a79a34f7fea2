"""One seat at the table: who sits there, how many cards they hold, and how they stand."""

import math

from ...protocol.views import TableView
from ..layout.geometry import Point, around, beside
from ..layout.seating import SEAT_WIDTH, Seating
from ..paint import sprites
from ..paint.theme import EDGE, GROUND, MUTED, RAISED, RED, TEAMS, TEXT, YELLOW
from .base import Page

FAN_CARD_WIDTH = 50
_MOST_IN_FAN = 7
_HURRY_SECONDS = 5


class Seat(Page):
    def draw_at(self, seating: Seating, table: TableView, seat: int, count: int) -> None:
        scene, size, player = self.scene, seating.size, self.players[seat]
        face, on_turn = seating.face(seat), table["turn"] == seat
        if on_turn:
            scene.put(sprites.halo(scene.px(250 * size), "#c9d4ff"), face)
        if count:
            scene.put(
                sprites.fan(min(count, _MOST_IN_FAN), scene.px(FAN_CARD_WIDTH * size)), seating.hand(seat)
            )
        self._plate(seating, table, seat, on_turn)
        self.face(player, face, 106 * size)
        if on_turn:
            self._turn_ring(face, size)
        elif table["outcome"] and table["outcome"]["winner"] == seat:
            scene.icon("crown", seating.hand(seat), 96 * size)
            return
        self._count(seating.hand(seat), size, count)
        tag = around(beside(seating.hand(seat), 4, -38, size), 110 * size, 36 * size)
        if seat in table["called"]:
            self.pill("UNO!", tag, 27 * size, YELLOW, GROUND)
        elif seat == table["exposed"]:
            self.pill("UNO?", tag, 27 * size, RED, TEXT)

    def _plate(self, seating: Seating, table: TableView, seat: int, on_turn: bool) -> None:
        scene, size, player = self.scene, seating.size, self.players[seat]
        plate = around(beside(seating.seats[seat].center, 0, 55, size), SEAT_WIDTH * size, 90 * size)
        team = None if player["team"] is None else TEAMS[player["team"]]
        scene.panel(plate, TEXT if on_turn else RAISED, 28 * size, team or (None if on_turn else EDGE))
        name = around(beside(plate.center, 0, -13, size), plate.width - 24 * size, 46 * size)
        scene.text(self.name(player), name, 36 * size, GROUND if on_turn else TEXT)
        score, standing = table["scores"][seat], self.standing(player)
        detail = f"{standing} · {score}" if standing else self.say("rule.target.points", count=score)
        ink = EDGE if on_turn else YELLOW if player["away"] else team or MUTED
        line = around(beside(plate.center, 0, 24, size), name.width, 30 * size)
        scene.text(detail, line, 24 * size, ink, bold=False)

    def _turn_ring(self, face: Point, size: float) -> None:
        """With a turn timer, the ring runs down by the second."""
        scene, left, timer = self.scene, self.context.timeline.time_left(self.context.now), self.room["timer"]
        width = scene.px(122 * size)
        if left is None or not timer:
            scene.put(sprites.ring(width, TEXT), face)
            return
        seconds = math.ceil(left)
        scene.put(sprites.ring(width, EDGE), face)
        scene.put(sprites.ring(width, RED if seconds <= _HURRY_SECONDS else TEXT, seconds / timer), face)
        if seconds <= _HURRY_SECONDS:
            self.pill(
                str(seconds), around(beside(face, -38, -34, size), 48 * size, 48 * size), 30 * size, RED, TEXT
            )

    def _count(self, hand: Point, size: float, count: int) -> None:
        badge = around(beside(hand, 22, 24, size), (56 if count < 10 else 70) * size, 56 * size)
        self.scene.panel(badge, RED if count == 1 else TEXT, badge.height, GROUND)
        self.scene.text(
            str(count), badge.inflate(-10 * size, -4 * size), 41 * size, TEXT if count == 1 else GROUND
        )
