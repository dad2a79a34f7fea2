"""How long a match will take, from the simulated ones that scripts/measure_lengths.py played."""

import json
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from parkplay_engine import Rules
from parkplay_engine.for_host import CHOICES, DECKS, KIND_OF, MAX_TARGET, PRESETS

from ..protocol.choices import MINUTES, TARGETS, USUAL_MINUTES
from ..protocol.views import LengthView

DATA_FILE = "match-lengths.json"
PERSON_SECONDS = 4.0  # for a turn
OVERRUN = "overrun"  # the column for the rest of the round in which time runs out

# An option's effect depends on the deck, so it is measured on each of these games. Without a knockout,
# the ruthless deck is a far longer game.
GAMES = {name: Rules.preset(name) for name in ("standard", "ruthless", "day_and_night")}
GAMES["ruthless_unlimited"] = Rules(deck="ruthless")

# Mean turns: by preset, game or "game,option=value", then by seats, then by target or OVERRUN.
# A median would jump where matches take one round about as often as two, and so scale badly.
Means = dict[str, dict[str, dict[str, float]]]


@lru_cache(maxsize=8)
def lengths(rules: Rules, minutes: int, seats: int, turn_seconds: float) -> list[LengthView]:
    """The usual ones. The one in force is among them, in place of any with its time limit."""
    timed = dict.fromkeys(MINUTES, MAX_TARGET) | {USUAL_MINUTES: Rules().target}
    if minutes:
        timed[minutes] = rules.target
    usual = [(0, 0), *((timed[limit], limit) for limit in sorted(timed)), *((goal, 0) for goal in TARGETS)]
    return [
        {"target": target, "minutes": limit, "estimate": _estimate(rules, target, limit, seats, turn_seconds)}
        for target, limit in dict.fromkeys([*usual, (rules.target, minutes)])
    ]


def turns_to(target: int, rules: Rules, seats: int) -> float:
    if target in TARGETS:
        return _turns(rules, seats, str(target))
    measured = min(TARGETS[1:], key=lambda near: abs(near - target))
    return max(turns_to(0, rules, seats), turns_to(measured, rules, seats) * target / measured)


def _estimate(rules: Rules, target: int, limit: int, seats: int, turn_seconds: float) -> int:
    minutes = turns_to(target, rules, seats) * turn_seconds / 60
    if limit:
        minutes = min(minutes, limit + _turns(rules, seats, OVERRUN) * turn_seconds / 60)
    return max(1, round(minutes))


def game_of(rules: Rules) -> str:
    """The one of GAMES that the rules are a variant of."""
    alike = [name for name, game in GAMES.items() if game.deck == rules.deck] or ["standard"]
    return min(alike, key=lambda name: bool(GAMES[name].knockout) != bool(rules.knockout))


def live_options(rules: Rules) -> list[str]:
    """All but those that are about cards which the deck lacks, or about stacks where there are none."""
    kinds = {KIND_OF[card] for card in DECKS[rules.deck].points}
    draw_cards = any(kind.draws for kind in kinds)
    live = {
        "wild_draw_four": any(kind.restricted for kind in kinds),
        "stacking": draw_cards,
        "answers": draw_cards and rules.stacking,
    }
    return [option for option in CHOICES if live.get(option, True)]


def _turns(rules: Rules, seats: int, column: str) -> float:
    """From the nearest preset, scaled by what each further option does to its game."""
    game, idle = game_of(rules), CHOICES.keys() - live_options(rules)
    rules = replace(rules, **{option: getattr(GAMES[game], option) for option in idle})
    presets = {name: Rules.preset(name) for name in PRESETS} | GAMES

    def differences(name: str) -> list[str]:
        return [option for option in CHOICES if getattr(rules, option) != getattr(presets[name], option)]

    nearest = min(
        (name for name in presets if game_of(presets[name]) == game), key=lambda n: len(differences(n))
    )
    turns = _means()[nearest][str(seats)][column]
    for option in differences(nearest):
        turns *= _effect(game, option, getattr(rules, option), seats, column)
        turns /= _effect(game, option, getattr(presets[nearest], option), seats, column)
    return turns


def _effect(game: str, option: str, value: object, seats: int, column: str) -> float:
    if value == getattr(GAMES[game], option):
        return 1.0
    rows = _means()[f"{game},{option}={value}"]
    # `answers` is measured with stacking, so it is set against that.
    usual = _means().get(f"{game},stacking=True" if option == "answers" else game) or _means()[game]
    # Not every option is measured at every table. A tie goes to the larger, as two seats play differently.
    nearest = min(reversed(rows), key=lambda measured: abs(int(measured) - seats))
    return rows[nearest][column] / usual[nearest][column]


@cache
def _means() -> Means:
    means: Means = json.loads((files("parkplay_assets") / DATA_FILE).read_bytes())
    return means
