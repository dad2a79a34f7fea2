"""The lobby's parking bays: one for each player, and one to spare."""

import math

from ...protocol.views import PlayerView
from ..actions import Open
from ..layout.geometry import Box, around, at_most, beside, columns, grid, rows
from ..paint.theme import EDGE, MUTED, RAISED, TEAMS, TEXT
from .base import Page


class Bays(Page):
    @property
    def _wanted(self) -> int:
        return min(self.room["most_seats"], max(4, len(self.players) + 1))

    def draw_in(self, box: Box) -> None:
        places = self._wanted
        across = places if places <= 4 or self.layout.round else 3 if places <= 6 else 2  # a list suits names
        places = min(self.room["most_seats"], across * math.ceil(places / across))
        box = at_most(box, max(across * 260, 860), math.ceil(places / across) * 270)
        self._draw([*grid(box, places, across, gap=4 if self.layout.round else 12)])

    def draw_at_the_rim(self) -> None:
        """Down both sides of a round screen, which leaves its middle to the code."""
        down = math.ceil(self._wanted / 2)
        width, height, bays = (190, 190, 190, 150, 140)[down - 1], (220, 220, 200, 166, 140)[down - 1], []
        for row in range(down):
            y = (row - (down - 1) / 2) * height
            x = math.sqrt(self.layout.radius**2 - (abs(y) + height / 2) ** 2) - width / 2
            bays += [around((side * x, y), width, height - 6) for side in (-1, 1)]
        self._draw(bays[: self.room["most_seats"]])

    def _draw(self, bays: list[Box]) -> None:
        for player, bay in zip(self.players, bays, strict=False):
            self._bay(player, bay)
        for bay in bays[len(self.players) :]:
            self.scene.outline(bay, EDGE, 26, 3)
            self.scene.icon("players", bay.center, min(bay.size) * 0.36, EDGE)

    def _bay(self, player: PlayerView, bay: Box) -> None:
        scene, about = self.scene, self._about(player)
        scene.panel(bay, RAISED, 26, EDGE if player["team"] is None else TEAMS[player["team"]])
        scene.target(bay, Open("remove", player["id"]))
        if listed := bay.width > 1.9 * bay.height:
            inside, size = bay.inflate(-24, -6), 34.0
            car, name = columns(inside, min(inside.height * 1.3, inside.width * 0.44), None, gap=10)
            name, detail = at_most(name, height=46), Box()
        else:
            inside = at_most(bay.inflate(-12, -12), height=bay.width * 0.7 + 84)
            size = min(36, 18 + inside.height * 0.1, inside.width / 3.4)
            car, name, detail = rows(inside, None, size * 1.3, size * (inside.height > 160))
        self._park(player, car)
        scene.text(
            self.name(player), name, size, MUTED if player["away"] else TEXT, align=-1 if listed else 0
        )
        if about and detail.height:
            scene.text(about, detail, size * 0.76, MUTED, bold=False)

    def _park(self, player: PlayerView, box: Box) -> None:
        length = min(box.width, box.height * 1.28)
        self.racer(player, box.center, length)
        if player["id"] == self.room["host"]:
            self.scene.icon("crown", beside(box.center, -0.38, -0.24, length), length * 0.26)

    def _about(self, player: PlayerView) -> str | None:
        if standing := self.standing(player):
            return standing
        if player["bot"]:
            return self.say(f"level.{player['bot']}")
        return self.say("player.host") if player["id"] == self.room["host"] else None
