"""Choosing the match's length and rules on the head unit."""

from parkplay_engine.for_host import CHOICES, PRESETS

from ...protocol.choices import GROUPS, OFFERED, TIMERS
from ...protocol.commands import SetRules
from ...protocol.views import LengthView, RoomView
from ..actions import Open
from .base import Page
from .tiles import Menu, Tile, choice_after

_OPTIONS = [option for group in GROUPS.values() for option in group]


def changed_options(room: RoomView) -> list[str]:
    """Those that differ from the standard rules."""
    return [option for option in _OPTIONS if room["rules"][option] != OFFERED["usual"][option]]


def value_name(page: Page, option: str) -> str:
    value = page.room["rules"][option]
    if isinstance(value, bool):
        return page.say("rule.on" if value else "rule.off")
    return page.say(f"rule.{option}.{value}") if isinstance(value, str) else str(value)


def is_chosen(room: RoomView, length: LengthView) -> bool:
    return (length["target"], length["minutes"]) == (room["rules"]["target"], room["minutes"])


def choose(length: LengthView) -> SetRules:
    return SetRules(options={"target": length["target"]}, minutes=length["minutes"])


class LengthMenu(Menu):
    title = "length.title"

    def tiles(self) -> list[Tile]:
        return [
            Tile(
                self.goal(length["target"], length["minutes"]),
                choose(length),
                "clock" if length["minutes"] else "flag",
                about=self.say("length.about", count=length["estimate"]),
                chosen=is_chosen(self.room, length),
            )
            for length in self.room["lengths"]
        ]


class RulesMenu(Menu):
    title = "menu.rules"
    tile_size = (640, 160)

    def tiles(self) -> list[Tile]:
        count = len(changed_options(self.room))
        about = self.say("rules.changed", count=count) if count else ""
        single = Tile(self.say("rules.single"), Open("options"), "rules", about=about)
        return [*map(self._preset, PRESETS), single._replace(chosen=self.room["preset"] is None)]

    def _preset(self, name: str) -> Tile:
        kept = {"target": self.room["rules"]["target"]} if self.room["target_chosen"] else {}
        return Tile(
            self.say(f"preset.{name}"),
            SetRules(preset=name, options=kept),
            f"preset/{name}",
            about=self.say(f"preset.{name}.about"),
            chosen=name == self.room["preset"],
        )


class OptionsMenu(Menu):
    """A press moves an option on to its next value."""

    title = "rules.single"
    tile_size = (640, 140)

    def tiles(self) -> list[Tile]:
        say, timer = self.say, self.room["timer"]
        limit = say("rule.timer.seconds", count=timer) if timer else say("rule.timer.none")
        longer = SetRules(timer=choice_after(timer, TIMERS))
        return [
            *map(self._option, _OPTIONS),
            Tile(say("rule.timer"), longer, None, limit, say("rule.timer.about"), changed=bool(timer)),
        ]

    def _option(self, option: str) -> Tile:
        value, key = self.room["rules"][option], f"rule.{option}"
        return Tile(
            self.say(key),
            SetRules(options={option: choice_after(value, CHOICES[option])}),
            value=value_name(self, option),
            about=self.say(f"{key}.{value}.about" if isinstance(value, str) else f"{key}.about"),
            changed=option in changed_options(self.room),
        )
