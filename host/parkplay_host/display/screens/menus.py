"""What can be done from the head unit: its menus, and the questions that they lead to."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple, TypeVar, get_args

from parkplay_engine.for_host import CHOICES, PRESETS

from ...protocol.choices import GROUPS, OFFERED, TIMERS, BotLevel, Pace
from ...protocol.commands import (
    AddBot,
    ClearTally,
    CloseRoom,
    EndMatch,
    Finish,
    Pause,
    Rematch,
    Remove,
    Resume,
    SetPace,
    SetRules,
)
from ...protocol.views import LengthView, PlayerView, RoomView
from ..controls import Action, Back, Mute, Open, Volume
from ..layout.geometry import Box, Point, around, at_most, columns, grid, rows
from ..paint.lettering import legible
from ..paint.theme import EDGE, GROUND, MUTED, RAISED, RED, TEXT, YELLOW
from .base import BUTTON_HEIGHT, Button, Page
from .results import Board

# A menu: a title over tiles to press, on as many sheets as the screen needs.

_Choice = TypeVar("_Choice")


class Tile(NamedTuple):
    label: str
    action: Action | None
    picture: str | PlayerView | None = None  # an icon's name, art such as avatar/3, or whose face
    value: str = ""
    about: str = ""
    chosen: bool = False
    changed: bool = False  # from the standard rules


def choice_after(value: _Choice, choices: Sequence[_Choice]) -> _Choice:
    return choices[(choices.index(value) + 1) % len(choices) if value in choices else 0]


class Menu(Page):
    title: ClassVar[str]  # a catalog key
    tile_size: ClassVar[tuple[int, int]] = (380, 112)  # the least, in units
    steady: ClassVar[int] = 0  # room is kept for this many tiles, so that adding one moves no other

    def tiles(self) -> list[Tile]:
        raise NotImplementedError

    def draw(self) -> None:
        scene, tiles, (width, height) = self.scene, self.tiles(), self.tile_size
        self.set_scene()
        stage = at_most(self.layout.stage, max(1400, 3.4 * width))
        across = min(3, int(stage.width // width))
        down = min(math.ceil(max(len(tiles), self.steady) / across), int((stage.height - 100) // height))
        head, body = rows(at_most(stage, height=100 + down * height * 1.35), 88, None, gap=16)
        per_sheet, opened = across * down, self.context.controls.pages[-1]
        sheets = math.ceil(len(tiles) / per_sheet)
        sheet = opened.sheet % sheets
        for tile, cell in zip(
            tiles[sheet * per_sheet :], grid(body, per_sheet, across, gap=12), strict=False
        ):
            self._tile(tile, cell)
        back, title, earlier, number, later = columns(head, 88, None, 88, 110, 88, gap=8)
        self.button(Button("back", "", Back()), back)
        scene.text(self.say(self.title), title.inflate(-30, 0), 54, align=-1)
        if sheets > 1:
            self.button(Button("back", "", replace(opened, sheet=sheet - 1)), earlier)
            scene.text(f"{sheet + 1} / {sheets}", number, 32, MUTED)
            self.button(Button("next", "", replace(opened, sheet=sheet + 1)), later)

    def _tile(self, tile: Tile, box: Box) -> None:
        scene = self.scene
        scene.panel(box, RAISED, 26, YELLOW if tile.chosen or tile.changed else EDGE)
        scene.target(box, tile.action)
        inside = box.inflate(-44, -12)
        if isinstance(tile.picture, str) and "/" in tile.picture:
            side = min(inside.height - 16, 170)
            picture, inside = columns(inside, side, None, gap=18)
            scene.art(tile.picture, picture.center, side)
        elif tile.picture:
            picture, inside = columns(inside, 64, None, gap=18)
            if isinstance(tile.picture, str):
                scene.icon(tile.picture, picture.center, 56, YELLOW)
            else:
                self.face(tile.picture, picture.center, 68)
                inside, cross = columns(inside, None, 36, gap=8)
                scene.icon("cross", cross.center, 36, RED)
        if tile.about:
            inside, about = rows(at_most(inside, height=self.tile_size[1] - 22), 46, None)
            scene.text(tile.about, about, 27, MUTED, bold=False, align=-1)
        if tile.value:
            inside, value = columns(
                inside, None, min(inside.width / 2, scene.width_of(tile.value, 32)), gap=10
            )
            scene.text(tile.value, value, 32, YELLOW if tile.changed else TEXT, align=1)
        if tile.changed:
            mark = around((box.left + 130, box.top - 1), 220, 28)
            self.pill(self.say("rule.changed"), mark, 21, YELLOW, GROUND)
        scene.text(tile.label, inside, 34, YELLOW if tile.chosen else TEXT, align=-1)


# What can be done from the head unit.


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
        pace = self.room["pace"]
        other_pace = SetPace(pace=choice_after(pace, get_args(Pace)))
        extras = [Tile(say("pace.title"), other_pace, "pace", about=say(f"pace.{pace}"))]
        if self.room["tally"]:
            extras.append(Tile(say("tally.title"), Open("tally"), "crown"))
        always = [
            Tile(say("menu.code"), Open("code"), "code"),
            Tile(say("menu.players"), Open("players"), "players"),
            Tile(say("menu.rules"), Open("rules"), "rules"),
            Tile(say("menu.quieter"), Volume(-10), "minus"),
            Tile(say("menu.louder"), Volume(10), "plus"),
            sound,
        ]
        if self.view["phase"] not in ("playing", "round_over"):
            return [door, *always, *extras]
        pause = Tile(say("menu.pause"), Pause(), "pause")
        if self.view["paused"] not in (None, "empty"):
            pause = Tile(say("button.resume"), Resume(), "play")
        return [pause, *always, door, Tile(say("menu.end_match"), Open("end_match"), "flag"), *extras]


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


class TallyMenu(Menu):
    title = "tally.title"

    def tiles(self) -> list[Tile]:
        names = (
            Tile(legible(won["name"]) or "?", None, f"avatar/{won['avatar']}", str(won["wins"]))
            for won in self.room["tally"]
        )
        return [*names, Tile(self.say("tally.clear"), Open("clear_tally"), "cross")]


# Choosing the match's length and rules on the head unit.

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


# Pages that ask before something is given up.


class _Question(Page):
    def ask(self, question: str, answer: Button) -> Point:
        """Returns the place for a picture."""
        picture, words, buttons = rows(
            at_most(self.layout.stage, 1100, 540), None, 170, BUTTON_HEIGHT, gap=24
        )
        self.set_scene()
        self.scene.text(question, words, 58)
        cancel = Button("back", self.say("button.cancel"), Back(), primary=not answer.primary)
        self.buttons(buttons, *((cancel, answer) if answer.primary else (answer, cancel)))
        return picture.center


class EndMatchScreen(Page):
    """The standings, and the two ways out. Enter takes the one that has a winner."""

    def draw(self) -> None:
        table = self.view["table"]
        assert table
        stage = at_most(self.layout.stage, 1100, min(1200, 260 + 104 * len(self.players)))
        words, board, buttons = rows(stage, 110, None, BUTTON_HEIGHT, gap=20)
        self.set_scene()
        already = table["last_round"]
        self.scene.text(self.say("finish.already" if already else f"finish.{self.view['phase']}"), words, 40)
        Board(self.scene, self.context).draw_in(board, table, None)
        back = Button("back", "", Back(), primary=already)
        end = Button("cross", self.say("button.no_winner"), EndMatch())
        finish = Button("flag", self.say("finish.button"), Finish(), primary=True)
        self.buttons(buttons, back, end, *([] if already else [finish]))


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


class ClearTallyScreen(_Question):
    def draw(self) -> None:
        answer = Button("cross", self.say("tally.clear"), ClearTally())
        self.scene.icon("crown", self.ask(self.say("tally.clear.ask"), answer), 190)
