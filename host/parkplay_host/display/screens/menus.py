"""What can be done from the head unit: its menus, and the questions that they lead to."""

from collections.abc import Sequence
from typing import TypeVar, get_args

from parkplay_engine.for_host import CHOICES, MAX_TARGET, PRESETS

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
    SetLittle,
    SetPace,
    SetReactions,
    SetRules,
)
from ...protocol.views import CupView, LengthView, RoomView
from ...settings import Daylight
from ..controls import Back, Change, Open
from ..layout import Point, at_most, rows
from ..paint import RED
from . import joining, preferences, trip
from .base import BUTTON_HEIGHT, Button, Page
from .scores import Board
from .tiles import Tile, draw_tiles

_OPTIONS = [option for group in GROUPS.values() for option in group]
_Choice = TypeVar("_Choice")


def draw(page: Page) -> None:
    opened = page.controls.pages[-1]
    page.fair_from_afar()
    match opened.page:
        case "menu":
            draw_tiles(page, "menu.title", _main_tiles(page), with_volume=True)
        case "settings":
            draw_tiles(page, "menu.settings", preferences.main_tiles(page), (640, 140))
        case "language":
            draw_tiles(page, "menu.language", preferences.language_tiles(page))
        case "sound_card":
            draw_tiles(page, "menu.sound_card", preferences.sound_card_tiles(page), (640, 112))
        case "wifi":
            preferences.wifi_form(page)
        case "players":
            draw_tiles(page, "menu.players", _player_tiles(page), room_for=13)
        case "tally":
            draw_tiles(page, "tally.title", _tally_tiles(page), (640, 140))
        case "little":
            draw_tiles(page, "little.title", _little_tiles(page), (640, 140))
        case "length":
            draw_tiles(page, "length.title", _length_tiles(page))
        case "rules":
            draw_tiles(page, "menu.rules", _rules_tiles(page), (640, 160))
        case "options":
            draw_tiles(page, "rules.single", _option_tiles(page), (640, 140))
        case "code":
            joining.large_code(page)
        case "end_match":
            _ask_to_end_match(page)
        case "new_match":
            answer = Button("again", page.say("button.new_match"), Rematch(turn=page.view["turn"]))
            page.scene.icon("again", _ask(page, page.say("ask.new_match"), answer), 190, RED)
        case "clear_tally":
            answer = Button("trophy", page.say("tally.clear"), ClearTally())
            page.scene.icon("trophy", _ask(page, page.say("tally.clear.ask"), answer), 190)
        case "remove":
            player = page.player(opened.player)
            assert player
            answer = Button("cross", page.say("button.remove"), Remove(player=player["id"]), primary=True)
            page.face(player, _ask(page, page.say("ask.remove", name=page.name(player)), answer), 200)


# What each menu offers


def _main_tiles(page: Page) -> list[Tile]:
    say = page.say
    door = Tile(say("menu.close"), CloseRoom(), "open")
    if page.room["closed"]:
        door = Tile(say("menu.open"), CloseRoom(closed=False), "closed")
    pace = page.room["pace"]
    other_pace = SetPace(pace=_choice_after(pace, get_args(Pace)))
    light, reactions = page.settings.daylight, page.room["reactions"]
    other_light = Change("daylight", _choice_after(light, get_args(Daylight)))
    extras = [
        Tile(
            say("daylight.title"),
            other_light,
            "moon" if light == "night" else "sun",
            about=say(f"daylight.{light}"),
        )
    ]
    if any(player["bot"] or player["covered"] for player in page.everyone):
        extras.append(Tile(say("pace.title"), other_pace, "pace", about=say(f"pace.{pace}")))
    if page.room["tally"]:
        extras.append(Tile(say("tally.title"), Open("tally"), "trophy"))
    extras += [
        Tile(say("menu.settings"), Open("settings"), "settings"),
        Tile(say("little.title"), Open("little"), "balloon"),
        Tile(
            say("reactions.title"),
            SetReactions(on=not reactions),
            "smile",
            about=say("rule.on" if reactions else "rule.off"),
        ),
    ]
    always = [
        Tile(say("menu.code"), Open("code"), "code"),
        Tile(say("menu.players"), Open("players"), "players"),
        Tile(say("menu.rules"), Open("rules"), "rules"),
    ]
    if page.view["phase"] not in ("playing", "round_over"):
        return [door, *always, *extras]
    pause = Tile(say("menu.pause"), Pause(), "pause")
    if page.view["paused"] not in (None, "empty"):
        pause = Tile(say("button.resume"), Resume(), "play")
    return [pause, *always, door, Tile(say("menu.end_match"), Open("end_match"), "flag"), *extras]


def _player_tiles(page: Page) -> list[Tile]:
    tiles = [
        Tile(page.say("button.add_bot"), AddBot(level=level), "plus", about=page.say(f"level.{level}"))
        for level in get_args(BotLevel)
    ]
    for player in page.everyone:
        about = page.standing(player) or (page.say(f"level.{player['bot']}") if player["bot"] else "")
        if player in page.waiting_here:
            about = page.say("player.waiting")
        tiles.append(Tile(page.name(player), Open("remove", player["id"]), player, about=about))
    return tiles


def _little_tiles(page: Page) -> list[Tile]:
    people = (
        Tile(
            page.name(one),
            SetLittle(player=one["id"], little=not one["little"]),
            "balloon" if one["little"] else f"avatar/{one['avatar']}",
            page.say("rule.on" if one["little"] else "rule.off"),
            chosen=one["little"],
        )
        for one in page.everyone
        if not one["bot"]
    )
    return [*people, Tile(page.say("little.next_deal"), None, about=page.say("little.about"))]


def _tally_tiles(page: Page) -> list[Tile]:
    """A new trip waits until the match is over, as its crowning would hide the table."""
    tiles = [_cup_tile(page, row) for row in page.room["tally"]]
    if page.view["phase"] in ("lobby", "match_over"):
        tiles.append(Tile(page.say("tally.clear"), Open("clear_tally"), "trophy"))
    return tiles


def _cup_tile(page: Page, row: CupView) -> Tile:
    awards = sorted(row["awards"].items(), key=lambda award: -award[1])[:3]
    about = [page.say("tally.wins", count=row["wins"])] * bool(row["wins"])
    about += (
        page.say(f"award.{deed}") + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for deed, times in awards
    )
    return Tile(trip.name_in(row), None, f"avatar/{row['avatar']}", str(row["points"]), " · ".join(about))


def _length_tiles(page: Page) -> list[Tile]:
    return [_length_tile(page, length) for length in page.room["lengths"]]


def _length_tile(page: Page, length: LengthView) -> Tile:
    (name, about), icon = length_words(page, length), "clock" if length["minutes"] else "flag"
    return Tile(name, set_length(length), icon, about=about, chosen=is_chosen(page.room, length))


def _rules_tiles(page: Page) -> list[Tile]:
    count = len(changed_options(page.room))
    about = page.say("rules.changed", count=count) if count else ""
    single = Tile(page.say("rules.single"), Open("options"), "rules", about=about)
    presets = (_preset_tile(page, name) for name in PRESETS)
    return [*presets, single._replace(chosen=page.room["preset"] is None)]


def _preset_tile(page: Page, name: str) -> Tile:
    return Tile(
        page.say(f"preset.{name}"),
        set_preset(page.room, name),
        f"preset/{name}",
        about=page.say(f"preset.{name}.about"),
        chosen=name == page.room["preset"],
    )


def _option_tiles(page: Page) -> list[Tile]:
    """A press moves an option on to its next value."""
    say, timer = page.say, page.room["timer"]
    limit = say("rule.timer.seconds", count=timer) if timer else say("rule.timer.none")
    longer = SetRules(timer=_choice_after(timer, TIMERS))
    return [
        *(_option_tile(page, option) for option in _OPTIONS),
        Tile(say("rule.timer"), longer, None, limit, say("rule.timer.about"), changed=bool(timer)),
    ]


def _option_tile(page: Page, option: str) -> Tile:
    value, key = page.room["rules"][option], f"rule.{option}"
    return Tile(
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
    if isinstance(value, bool) or value == 0:
        return page.say("rule.on" if value else "rule.off")
    return page.say(f"rule.{option}.{value}") if isinstance(value, str) else str(value)


def length_words(page: Page, length: LengthView) -> tuple[str, str]:
    """Its name and a second line. A timed match has no estimate, which would only be a second time."""
    target, minutes = length["target"], length["minutes"]
    if not minutes:
        return page.goal(target), page.say("length.about", count=length["estimate"])
    or_points = "" if target == MAX_TARGET else page.say("length.or_points", count=target)
    return page.say("length.minutes", count=minutes), or_points


def is_chosen(room: RoomView, length: LengthView) -> bool:
    return (length["target"], length["minutes"]) == (room["rules"]["target"], room["minutes"])


def set_preset(room: RoomView, name: str) -> SetRules:
    """A target that was picked by itself stays."""
    return SetRules(preset=name, options={"target": room["rules"]["target"]} if room["target_chosen"] else {})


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
    """The standings, and the ways out. Enter takes none that cuts a round short."""
    table, in_round = page.view["table"], page.view["phase"] == "playing"
    assert table
    stage = at_most(page.layout.stage, 1100, min(1200, 380 + 104 * len(page.players)))
    words, board, others, with_winner = rows(stage, 100, None, BUTTON_HEIGHT, BUTTON_HEIGHT, gap=14)
    already = in_round and (table["last_round"] or not page.room["rules"]["target"])
    page.scene.text(page.say("finish.already" if already else f"finish.{page.view['phase']}"), words, 38)
    Board(page, table, None).draw(board)
    now = Button("trophy", page.say("finish.now"), Finish(now=True))
    later = Button("flag", page.say("finish.later" if in_round else "finish.button"), Finish(), primary=True)
    end = Button("cross", page.say("button.no_winner"), EndMatch())
    page.buttons(others, Button("back", "", Back(), primary=already), end)
    page.buttons(with_winner, *[now] * in_round, *[later] * (not already))
