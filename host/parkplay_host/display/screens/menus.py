"""What can be done from the head unit: its menus, and the questions that they lead to."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar, get_args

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
from ..layout import Box, Point, around, at_most, columns, grid, rows
from ..paint import EDGE, GROUND, MUTED, RAISED, RED, TEXT, YELLOW
from ..paint.lettering import legible
from . import joining
from .base import BUTTON_HEIGHT, Button, Page
from .scores import Board

_OPTIONS = [option for group in GROUPS.values() for option in group]
_Choice = TypeVar("_Choice")


class _Tile(NamedTuple):
    label: str
    action: Action | None
    picture: str | PlayerView | None = None  # an icon's name, art such as avatar/3, or whose face
    value: str = ""
    about: str = ""
    chosen: bool = False
    changed: bool = False  # from the standard rules


def draw(page: Page) -> None:
    opened = page.controls.pages[-1]
    page.fair_from_afar()
    match opened.page:
        case "menu":
            _menu(page, "menu.title", _main_tiles(page))
        case "players":
            _menu(page, "menu.players", _player_tiles(page), room_for=13)
        case "tally":
            _menu(page, "tally.title", _tally_tiles(page))
        case "length":
            _menu(page, "length.title", _length_tiles(page))
        case "rules":
            _menu(page, "menu.rules", _rules_tiles(page), (640, 160))
        case "options":
            _menu(page, "rules.single", _option_tiles(page), (640, 140))
        case "code":
            joining.large_code(page)
        case "end_match":
            _ask_to_end_match(page)
        case "new_match":
            answer = Button("again", page.say("button.new_match"), Rematch(turn=page.view["turn"]))
            page.scene.icon("again", _ask(page, page.say("ask.new_match"), answer), 190, RED)
        case "clear_tally":
            answer = Button("cross", page.say("tally.clear"), ClearTally())
            page.scene.icon("crown", _ask(page, page.say("tally.clear.ask"), answer), 190)
        case "remove":
            player = next(one for one in page.everyone if one["id"] == opened.player)
            answer = Button("cross", page.say("button.remove"), Remove(player=player["id"]), primary=True)
            page.face(player, _ask(page, page.say("ask.remove", name=page.name(player)), answer), 200)


def _menu(
    page: Page, title: str, tiles: list[_Tile], tile_size: tuple[int, int] = (380, 112), room_for: int = 0
) -> None:
    """A title over tiles of at least `tile_size`, on as many sheets as the screen needs.

    The layout is for at least `room_for` tiles, so that adding one moves no other.
    """
    scene, (width, height) = page.scene, tile_size
    stage = at_most(page.layout.stage, max(1400, 3.4 * width))
    across = min(3, int(stage.width // width))
    down = min(math.ceil(max(len(tiles), room_for) / across), int((stage.height - 100) // height))
    head, body = rows(at_most(stage, height=100 + down * height * 1.35), 88, None, gap=16)
    per_sheet, opened = across * down, page.controls.pages[-1]
    sheets = math.ceil(len(tiles) / per_sheet)
    sheet = opened.sheet % sheets
    for tile, cell in zip(tiles[sheet * per_sheet :], grid(body, per_sheet, across, gap=12), strict=False):
        _tile(page, tile, cell, height)
    back, heading, earlier, number, later = columns(head, 88, None, 88, 110, 88, gap=8)
    page.button(Button("back", "", Back()), back)
    scene.text(page.say(title), heading.inflate(-30, 0), 54, align=-1)
    if sheets > 1:
        page.button(Button("back", "", replace(opened, sheet=sheet - 1)), earlier)
        scene.text(f"{sheet + 1} / {sheets}", number, 32, MUTED)
        page.button(Button("next", "", replace(opened, sheet=sheet + 1)), later)


def _tile(page: Page, tile: _Tile, box: Box, least_height: int) -> None:
    scene = page.scene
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
            page.face(tile.picture, picture.center, 68)
            inside, cross = columns(inside, None, 36, gap=8)
            scene.icon("cross", cross.center, 36, RED)
    if tile.about:
        inside, about = rows(at_most(inside, height=least_height - 22), 46, None)
        scene.text(tile.about, about, 27, MUTED, bold=False, align=-1)
    if tile.value:
        inside, value = columns(inside, None, min(inside.width / 2, scene.width_of(tile.value, 32)), gap=10)
        scene.text(tile.value, value, 32, YELLOW if tile.changed else TEXT, align=1)
    if tile.changed:
        mark = around((box.left + 130, box.top - 1), 220, 28)
        page.pill(page.say("rule.changed"), mark, 21, YELLOW, GROUND)
    scene.text(tile.label, inside, 34, YELLOW if tile.chosen else TEXT, align=-1)


# What each menu offers


def _main_tiles(page: Page) -> list[_Tile]:
    say, speaker = page.say, page.controls.speaker
    door = _Tile(say("menu.close"), CloseRoom(), "open")
    if page.room["closed"]:
        door = _Tile(say("menu.open"), CloseRoom(closed=False), "closed")
    sound = _Tile(say("menu.mute"), Mute(), "sound", about=say("sound.volume", volume=speaker.volume))
    if speaker.muted:
        sound = _Tile(say("menu.unmute"), Mute(), "muted", about=say("sound.muted"))
    pace = page.room["pace"]
    other_pace = SetPace(pace=_choice_after(pace, get_args(Pace)))
    extras = [_Tile(say("pace.title"), other_pace, "pace", about=say(f"pace.{pace}"))]
    if page.room["tally"]:
        extras.append(_Tile(say("tally.title"), Open("tally"), "crown"))
    always = [
        _Tile(say("menu.code"), Open("code"), "code"),
        _Tile(say("menu.players"), Open("players"), "players"),
        _Tile(say("menu.rules"), Open("rules"), "rules"),
        _Tile(say("menu.quieter"), Volume(-10), "minus"),
        _Tile(say("menu.louder"), Volume(10), "plus"),
        sound,
    ]
    if page.view["phase"] not in ("playing", "round_over"):
        return [door, *always, *extras]
    pause = _Tile(say("menu.pause"), Pause(), "pause")
    if page.view["paused"] not in (None, "empty"):
        pause = _Tile(say("button.resume"), Resume(), "play")
    return [pause, *always, door, _Tile(say("menu.end_match"), Open("end_match"), "flag"), *extras]


def _player_tiles(page: Page) -> list[_Tile]:
    tiles = [
        _Tile(page.say("button.add_bot"), AddBot(level=level), "plus", about=page.say(f"level.{level}"))
        for level in get_args(BotLevel)
    ]
    for player in page.everyone:
        about = page.standing(player) or (page.say(f"level.{player['bot']}") if player["bot"] else "")
        if player in page.waiting_here:
            about = page.say("player.waiting")
        tiles.append(_Tile(page.name(player), Open("remove", player["id"]), player, about=about))
    return tiles


def _tally_tiles(page: Page) -> list[_Tile]:
    names = (
        _Tile(legible(won["name"]) or "?", None, f"avatar/{won['avatar']}", str(won["wins"]))
        for won in page.room["tally"]
    )
    return [*names, _Tile(page.say("tally.clear"), Open("clear_tally"), "cross")]


def _length_tiles(page: Page) -> list[_Tile]:
    return [
        _Tile(
            page.goal(length["target"], length["minutes"]),
            set_length(length),
            "clock" if length["minutes"] else "flag",
            about=page.say("length.about", count=length["estimate"]),
            chosen=is_chosen(page.room, length),
        )
        for length in page.room["lengths"]
    ]


def _rules_tiles(page: Page) -> list[_Tile]:
    count = len(changed_options(page.room))
    about = page.say("rules.changed", count=count) if count else ""
    single = _Tile(page.say("rules.single"), Open("options"), "rules", about=about)
    presets = (_preset_tile(page, name) for name in PRESETS)
    return [*presets, single._replace(chosen=page.room["preset"] is None)]


def _preset_tile(page: Page, name: str) -> _Tile:
    kept = {"target": page.room["rules"]["target"]} if page.room["target_chosen"] else {}
    return _Tile(
        page.say(f"preset.{name}"),
        SetRules(preset=name, options=kept),
        f"preset/{name}",
        about=page.say(f"preset.{name}.about"),
        chosen=name == page.room["preset"],
    )


def _option_tiles(page: Page) -> list[_Tile]:
    """A press moves an option on to its next value."""
    say, timer = page.say, page.room["timer"]
    limit = say("rule.timer.seconds", count=timer) if timer else say("rule.timer.none")
    longer = SetRules(timer=_choice_after(timer, TIMERS))
    return [
        *(_option_tile(page, option) for option in _OPTIONS),
        _Tile(say("rule.timer"), longer, None, limit, say("rule.timer.about"), changed=bool(timer)),
    ]


def _option_tile(page: Page, option: str) -> _Tile:
    value, key = page.room["rules"][option], f"rule.{option}"
    return _Tile(
        page.say(key),
        SetRules(options={option: _choice_after(value, CHOICES[option])}),
        value=value_name(page, option),
        about=page.say(f"{key}.{value}.about" if isinstance(value, str) else f"{key}.about"),
        changed=option in changed_options(page.room),
    )


def _choice_after(value: _Choice, choices: Sequence[_Choice]) -> _Choice:
    return choices[(choices.index(value) + 1) % len(choices) if value in choices else 0]


# The rules and the match's length, which the lobby shows too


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


def set_length(length: LengthView) -> SetRules:
    return SetRules(options={"target": length["target"]}, minutes=length["minutes"])


# Asking before something is given up


def _ask(page: Page, question: str, answer: Button) -> Point:
    """Returns the place for a picture.

    Unless the answer is primary, Cancel takes Enter and the place of the button that led here, so that a
    second press loses nothing.
    """
    picture, words, buttons = rows(at_most(page.layout.stage, 1100, 540), None, 170, BUTTON_HEIGHT, gap=24)
    page.scene.text(question, words, 58)
    cancel = Button("back", page.say("button.cancel"), Back(), primary=not answer.primary)
    page.buttons(buttons, *((cancel, answer) if answer.primary else (answer, cancel)))
    return picture.center


def _ask_to_end_match(page: Page) -> None:
    """The standings, and the two ways out. Enter takes the one that has a winner."""
    table = page.view["table"]
    assert table
    stage = at_most(page.layout.stage, 1100, min(1200, 260 + 104 * len(page.players)))
    words, board, buttons = rows(stage, 110, None, BUTTON_HEIGHT, gap=20)
    already = table["last_round"]
    page.scene.text(page.say("finish.already" if already else f"finish.{page.view['phase']}"), words, 40)
    Board(page, table, None).draw(board)
    back = Button("back", "", Back(), primary=already)
    end = Button("cross", page.say("button.no_winner"), EndMatch())
    finish = Button("flag", page.say("finish.button"), Finish(), primary=True)
    page.buttons(buttons, back, end, *([] if already else [finish]))
