"""Before a match: the way in, who is here, and the rules that they will play by."""

from parkplay_engine.for_host import MIN_SEATS

from ...protocol.commands import AddBot, Start
from ..actions import Open
from ..layout.geometry import Box, at_most, beside, columns, rows
from ..paint import sprites
from ..paint.theme import MUTED, TEXT, YELLOW
from .base import BUTTON_HEIGHT, Button, Page
from .bays import Bays
from .code import JoinCodes
from .length_choice import LengthChoice
from .rule_menus import changed_options, value_name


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
