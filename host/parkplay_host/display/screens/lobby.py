"""Before a match: the way in, who is here, and the rules that they will play by."""

import math

from parkplay_engine.for_host import MIN_SEATS

from ...protocol.commands import AddBot, Start
from ...protocol.views import PlayerView
from ..actions import Open
from ..layout.geometry import Box, around, at_most, beside, columns, grid, rows
from ..paint import sprites
from ..paint.theme import ACCENT, EDGE, MUTED, RAISED, TEAMS, TEXT, YELLOW
from .base import BUTTON_HEIGHT, Button, Page
from .code import JoinCodes
from .length_choice import LengthChoice
from .rule_menus import changed_options, value_name


class LobbyScreen(Page):
    def draw(self) -> None:
        scene, layout = self.scene, self.layout
        if self.room["kiosk"]:  # which deals at once
            scene.glow(ACCENT, layout.stage.center)
            self.brand(at_most(layout.stage, height=150))
            return
        if layout.round:
            brand, codes = around((0, -474), 500, 56), Box(-385, -440, 770, 500)
            length, seats = Box(-300, 66, 600, 70), Box(-470, 146, 940, 186)
            rules, buttons = Box(-440, 334, 880, 44), Box(-340, 380, 680, 96)
        elif layout.wide:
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
        codes = self._hint_under(codes)
        scene.glow(ACCENT, at_most(seats).center if layout.wide else (0, -100))
        if not (layout.round and (self.context.status.notices or self.waiting_here)):  # the note goes there
            self.brand(brand)
        self._spread_cards(codes)
        JoinCodes(scene, self.context).draw_in(codes, 34 if layout.round else 42, Open("code"))
        choice = LengthChoice(scene, self.context)
        (choice.draw_as_button if layout.round else choice.draw_in)(length)
        self._seats(seats)
        scene.text(self._rules(), rules, 31, MUTED, bold=False)
        ready = len(self.players) >= MIN_SEATS
        self.buttons(
            buttons,
            Button("plus", self.say("button.add_bot"), AddBot()),
            Button("rules", self.say("menu.rules") if buttons.width > 820 else "", Open("rules")),
            Button("play", self.say("button.start"), Start(turn=self.view["turn"]), primary=ready),
        )
        self.menu_button()

    def _hint_under(self, codes: Box) -> Box:
        """Returns what is left of the box."""
        status = self.context.status
        if status.url is None:
            return codes
        if status.lonely:
            codes, hint = rows(codes, None, 70 if self.layout.round else 84)
            self.scene.text(self.say("join.mobile_data"), hint, 30, YELLOW, bold=False)
        else:
            codes, hint = rows(codes, None, 34)
            address = f"{status.url.removeprefix('http://')}/table"
            self.scene.text(self.say("join.watch_at", address=address), hint, 25, MUTED, bold=False)
        return codes

    def _spread_cards(self, codes: Box) -> None:
        """Cards fan out from behind the code, where there is room beside it."""
        side = min(codes.width, codes.height - 120)
        spare = (min(self.layout.safe.width, codes.width + 200 * self.layout.round) - side) / 2
        if spare > 120 and self.context.status.url and not self.context.settings.wifi:
            width = min(spare * 0.6, side * 0.42)
            for hand, cards in ((-1, ("YS", "R7", "W")), (1, ("GR", "B2", "W4"))):
                for place, card in list(enumerate(cards))[::hand]:
                    center = beside(
                        codes.center, hand * (side / 2 + width * (0.42 * place - 0.05)), 9 * place**2
                    )
                    self.scene.put(sprites.card(card, self.scene.px(width), hand * (7 + 8 * place)), center)

    def _seats(self, box: Box) -> None:
        """Parking bays, with one to spare."""
        places = min(self.room["most_seats"], max(4, len(self.players) + 1))
        across = places if places <= (6 if self.layout.round else 4) else math.ceil(places / 2)
        if places > 6 and not self.layout.round:  # a list leaves more room for names
            across = 2
        places = min(self.room["most_seats"], across * math.ceil(places / across))
        bays = grid(at_most(box, max(across * 260, 860), places // across * 270), places, across, gap=12)
        for player, bay in zip(self.players, bays, strict=False):
            self._bay(player, bay)
        for bay in bays[len(self.players) :]:
            self.scene.outline(bay, EDGE, 26, 3)
            self.scene.icon("players", bay.center, min(bay.size) * 0.36, EDGE)

    def _bay(self, player: PlayerView, bay: Box) -> None:
        scene, about = self.scene, self._about(player)
        scene.panel(bay, RAISED, 26, EDGE if player["team"] is None else TEAMS[player["team"]])
        scene.target(bay, Open("remove", player["id"]))
        if listed := bay.width > 2.4 * bay.height:
            inside, size = bay.inflate(-24, -6), 32.0
            face, name = columns(inside, inside.height, None, gap=6)
            name, detail = at_most(name, height=44), Box()
        else:
            inside = at_most(bay.inflate(-16, -14), height=bay.width * 0.7 + 84)
            size = min(36, 18 + inside.height * 0.1)
            face, name, detail = rows(inside, None, size * 1.3, size * (inside.height > 140))
        self.face(player, face.center, min(face.size) - 6)
        scene.text(
            self.name(player), name, size, MUTED if player["away"] else TEXT, align=-1 if listed else 0
        )
        if about and detail.height:
            scene.text(about, detail, size * 0.76, MUTED, bold=False)

    def _about(self, player: PlayerView) -> str | None:
        if standing := self.standing(player):
            return standing
        if player["bot"]:
            return self.say(f"level.{player['bot']}")
        return self.say("player.host") if player["id"] == self.room["host"] else None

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
