"""What can be done from the head unit."""

from collections.abc import Sequence
from typing import TypeVar, get_args

from parkplay_engine.for_host import CHOICES, PRESETS

from ...protocol.choices import TARGETS, TIMERS, BotLevel
from ...protocol.commands import AddBot, CloseRoom, EndMatch, Pause, Rematch, Remove, Resume, SetRules
from ..actions import Back, Mute, Open, Volume
from ..layout.geometry import Point, at_most, rows
from ..paint.theme import ACCENT, RED
from .base import BUTTON_HEIGHT, Button, Page
from .tiles import Menu, Tile

_Choice = TypeVar("_Choice")


class MainMenu(Menu):
    title = "menu.title"

    def tiles(self) -> list[Tile]:
        say, speaker = self.say, self.context.controls.speaker
        door = Tile(say("menu.close"), CloseRoom(), "open")
        if self.room["closed"]:
            door = Tile(say("menu.open"), CloseRoom(closed=False), "closed")
        sound = Tile(say("menu.mute"), Mute(), "sound", about=say("sound.volume", volume=speaker.volume))
        if speaker.muted:
            sound = Tile(say("menu.unmute"), Mute(), "muted", about=say("sound.muted"))
        always = [
            Tile(say("menu.code"), Open("code"), "code"),
            Tile(say("menu.players"), Open("players"), "players"),
            Tile(say("menu.rules"), Open("rules"), "rules"),
            Tile(say("menu.quieter"), Volume(-10), "minus"),
            Tile(say("menu.louder"), Volume(10), "plus"),
            sound,
        ]
        if self.view["phase"] not in ("playing", "round_over"):
            return [door, *always]
        pause = Tile(say("menu.pause"), Pause(), "pause")
        if self.view["paused"] not in (None, "empty"):
            pause = Tile(say("button.resume"), Resume(), "play")
        return [pause, *always, door, Tile(say("menu.end_match"), Open("end_match"), "flag")]


class PlayersMenu(Menu):
    title = "menu.players"
    steady = 13

    def tiles(self) -> list[Tile]:
        tiles = [
            Tile(self.say("button.add_bot"), AddBot(level=level), "plus", about=self.say(f"level.{level}"))
            for level in get_args(BotLevel)
        ]
        for player in self.everyone:
            about = self.standing(player) or (self.say(f"level.{player['bot']}") if player["bot"] else "")
            if player in self.waiting_here:
                about = self.say("player.waiting")
            tiles.append(Tile(self.name(player), Open("remove", player["id"]), player, about=about))
        return tiles


class RulesMenu(Menu):
    """A press moves an option on to its next value."""

    title = "menu.rules"
    tile_size = (640, 140)

    def tiles(self) -> list[Tile]:
        say, timer, target = self.say, self.room["timer"], self.room["rules"]["target"]
        limit = say("rule.timer.seconds", count=timer) if timer else say("rule.timer.none")
        longer = SetRules(options={"target": _after(target, TARGETS)})
        return [
            *map(self._preset, PRESETS),
            Tile(say("rule.target"), longer, None, self.goal(), say("rule.target.about")),
            Tile(
                say("rule.timer"), SetRules(timer=_after(timer, TIMERS)), None, limit, say("rule.timer.about")
            ),
            *map(self._option, CHOICES),
        ]

    def _preset(self, name: str) -> Tile:
        label, about = self.say(f"preset.{name}"), self.say(f"preset.{name}.about")
        kept = {"target": self.room["rules"]["target"]} if self.room["target_chosen"] else {}
        return Tile(
            label, SetRules(preset=name, options=kept), about=about, chosen=name == self.room["preset"]
        )

    def _option(self, option: str) -> Tile:
        value, key = self.room["rules"][option], f"rule.{option}"
        if isinstance(value, bool):
            shown, about = "rule.on" if value else "rule.off", f"{key}.about"
        else:
            shown, about = f"{key}.{value}", f"{key}.{value}.about"
        change = SetRules(options={option: _after(value, CHOICES[option])})
        return Tile(self.say(key), change, None, self.say(shown), self.say(about))


class _Question(Page):
    def ask(self, question: str, answer: Button) -> Point:
        """Returns the place for a picture."""
        picture, words, buttons = rows(
            at_most(self.layout.stage, 1100, 540), None, 170, BUTTON_HEIGHT, gap=24
        )
        self.scene.glow(ACCENT, picture.center)
        self.scene.text(question, words, 58)
        cancel = Button("back", self.say("button.cancel"), Back(), primary=not answer.primary)
        self.buttons(buttons, *((cancel, answer) if answer.primary else (answer, cancel)))
        return picture.center


class EndMatchScreen(_Question):
    def draw(self) -> None:
        answer = Button("flag", self.say("menu.end_match"), EndMatch(), primary=True)
        self.scene.icon("flag", self.ask(self.say("ask.end_match"), answer), 190, RED)


class NewMatchScreen(_Question):
    """Cancel takes the place of the button that asked, and Enter too, so a second press loses nothing."""

    def draw(self) -> None:
        answer = Button("again", self.say("button.new_match"), Rematch(turn=self.view["turn"]))
        self.scene.icon("again", self.ask(self.say("ask.new_match"), answer), 190, RED)


class RemoveScreen(_Question):
    def draw(self) -> None:
        player = next(one for one in self.everyone if one["id"] == self.context.controls.pages[-1].player)
        answer = Button("cross", self.say("button.remove"), Remove(player=player["id"]), primary=True)
        self.face(player, self.ask(self.say("ask.remove", name=self.name(player)), answer), 200)


def _after(value: _Choice, choices: Sequence[_Choice]) -> _Choice:
    return choices[(choices.index(value) + 1) % len(choices) if value in choices else 0]
