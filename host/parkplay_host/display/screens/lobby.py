"""Before a match: the way in, who is here, and the rules that they will play by."""

import math

from parkplay_engine import Rules
from parkplay_engine.for_host import MIN_SEATS

from ...protocol.commands import AddBot, Start
from ...protocol.views import LengthView, PlayerView
from ..controls import Open
from ..layout.geometry import Box, around, at_most, beside, columns, grid, rows
from ..paint import sprites
from ..paint.theme import EDGE, GROUND, MUTED, RAISED, TEAMS, TEXT, YELLOW
from .base import BUTTON_HEIGHT, Button, Page
from .joining import JoinCodes
from .menus import changed_options, choose, is_chosen, value_name

# The lobby's parking bays: one for each player, and one to spare.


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


# The lobby's first question: how long the match should be.


class LengthChoice(Page):
    def draw_in(self, box: Box) -> None:
        """One round, the timed matches and one score. Pressing the chosen one opens the whole list."""
        title, row = rows(box, 40, None, gap=4)
        self.scene.text(self.say("length.title"), title, 30)
        chosen = self._chosen()
        score = chosen["target"] if chosen["target"] and not chosen["minutes"] else Rules().target
        offered = [one for one in self.room["lengths"] if one["minutes"] or one["target"] in (0, score)]
        for length, cell in zip(offered, columns(row, *[None] * len(offered), gap=8), strict=True):
            self._chip(length, cell, length is chosen)

    def draw_as_button(self, box: Box) -> None:
        """For a screen that has no room for a row."""
        chosen = self._chosen()
        label = f"{self.goal(chosen['target'], chosen['minutes'])} · {self._estimate(chosen)}"
        self.button(Button("clock", label, Open("length")), box)

    def _chosen(self) -> LengthView:
        return next(length for length in self.room["lengths"] if is_chosen(self.room, length))

    def _estimate(self, length: LengthView) -> str:
        return self.say("length.about", count=length["estimate"])

    def _chip(self, length: LengthView, box: Box, chosen: bool) -> None:
        self.scene.panel(box, TEXT if chosen else RAISED, 22, None if chosen else EDGE)
        self.scene.target(box, Open("length") if chosen else choose(length))
        name, estimate = rows(box.inflate(-14, -16), None, 30)
        self.scene.text(self.goal(length["target"], length["minutes"]), name, 30, GROUND if chosen else TEXT)
        self.scene.text(self._estimate(length), estimate, 23, EDGE if chosen else MUTED, bold=False)


class LobbyScreen(Page):
    def draw(self) -> None:
        self.set_scene()
        if self.room["kiosk"]:  # which deals at once
            self.brand(at_most(self.layout.stage, height=150))
            return
        buttons = self._on_a_disc() if self.layout.round else self._on_a_rectangle()
        ready = len(self.players) >= MIN_SEATS
        self.buttons(
            buttons,
            Button("plus", self.say("button.add_bot"), AddBot()),
            Button("rules", self.say("menu.rules") if buttons.width > 820 else "", Open("rules")),
            Button("play", self.say("button.start"), Start(turn=self.view["turn"]), primary=ready),
        )
        self.menu_button()

    def _on_a_disc(self) -> Box:
        """The code has the middle, and all that can be left out is. Returns the place for the buttons."""
        scene, bays, usual = self.scene, Bays(self.scene, self.context), self.say("preset.standard")
        if self.context.settings.wifi:
            self._codes(Box(-440, -362, 880, 506), 34)
            bays.draw_in(Box(-490, 148, 980, 122))
        else:
            self._codes(Box(-290, -456, 580, 720), 38)
            bays.draw_at_the_rim()
        length = Box(-300, 274, 600, 68)
        if (rules := self._rules()) == usual:
            length.y += 16
        else:
            scene.text(rules, Box(-315, 342, 630, 38), 30, MUTED, bold=False)
        LengthChoice(scene, self.context).draw_as_button(length)
        return Box(-340, 380, 680, BUTTON_HEIGHT)

    def _on_a_rectangle(self) -> Box:
        """Returns the place for the buttons."""
        scene, layout = self.scene, self.layout
        if layout.wide:
            stage = at_most(layout.stage, 2200, 1000).inflate(-30, -20)
            share = 0.5 if self.context.settings.wifi or stage.width > 2000 else 0.42
            codes, side = columns(stage, stage.width * share, None, gap=50)
            parts = rows(at_most(side, 1000), 84, 148, None, 56, BUTTON_HEIGHT, gap=14)
            brand, length, seats, rules, buttons = parts
            brand.y -= 14
        else:
            stage = at_most(layout.stage, height=1650).inflate(0, -30)
            parts = rows(stage, 100, None, 140, 340, 60, BUTTON_HEIGHT, gap=18)
            brand, codes, length, seats, rules, buttons = parts
        self.brand(brand)
        self._codes(codes, 42)
        LengthChoice(scene, self.context).draw_in(length)
        Bays(scene, self.context).draw_in(seats)
        scene.text(self._rules(), rules, 31, MUTED, bold=False)
        return buttons

    def _codes(self, box: Box, size: float) -> None:
        status, round = self.context.status, self.layout.round
        if status.url and status.lonely:
            box, hint = rows(box, None, 70 if round else 84)
            self.scene.text(self.say("join.mobile_data"), hint, 30, YELLOW, bold=False)
        elif status.url and not round:
            box, hint = rows(box, None, 34)
            address = f"{status.url.removeprefix('http://')}/table"
            self.scene.text(self.say("join.watch_at", address=address), hint, 25, TEXT, bold=False)
        if not round:
            self._spread_cards(box)
        JoinCodes(self.scene, self.context).draw_in(box, size, Open("code"))

    def _spread_cards(self, codes: Box) -> None:
        """Cards fan out from behind the code, where there is room beside it."""
        side = min(codes.width, codes.height - 120)
        spare = (codes.width - side) / 2
        if spare > 120 and self.context.status.url and not self.context.settings.wifi:
            width = min(spare * 0.6, side * 0.42)
            for hand, cards in ((-1, ("YS", "R7", "W")), (1, ("GR", "B2", "W4"))):
                for place, card in list(enumerate(cards))[::hand]:
                    center = beside(
                        codes.center, hand * (side / 2 + width * (0.42 * place - 0.05)), 9 * place**2
                    )
                    self.scene.put(sprites.card(card, self.scene.px(width), hand * (7 + 8 * place)), center)

    def _rules(self) -> str:
        preset = self.room["preset"]
        changed = [] if preset else changed_options(self.room)
        parts = [self.say(f"preset.{preset or 'custom'}")]
        if len(changed) > (1 if self.layout.round else 2):  # there is no room to name them
            parts.append(self.say("rules.changed", count=len(changed)))
        else:
            parts += map(self._rule, changed)
        if self.room["timer"]:
            parts.append(self.say("rule.timer.seconds", count=self.room["timer"]))
        return " · ".join(parts)

    def _rule(self, option: str) -> str:
        name = self.say(f"rule.{option}")
        return name if self.room["rules"][option] is True else f"{name}: {value_name(self, option)}"
