"""How long a match will take, from the simulated ones that scripts/measure_lengths.py played."""

import json
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from parkplay_engine import Rules
from parkplay_engine.for_host import CHOICES, MAX_TARGET, PRESETS

from ..protocol.choices import MINUTES, TARGETS, USUAL_MINUTES
from ..protocol.views import LengthView

DATA_FILE = "match-lengths.json"
PERSON_SECONDS = 4.0  # for a turn
OVERRUN = "overrun"  # the column for the rest of the round in which time runs out

# Mean turns: by preset or "option=value", then by seats, then by target or OVERRUN.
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


def _turns(rules: Rules, seats: int, column: str) -> float:
    """From the nearest preset, scaled by what each further option does to a standard match."""
    if rules.deck == "numbers":  # it has none of the cards that these options are about
        rules = replace(rules, wild_draw_four="last_resort", stacking=False, answers="same")

    def differences(preset: str) -> list[str]:
        usual = Rules.preset(preset)
        return [option for option in CHOICES if getattr(rules, option) != getattr(usual, option)]

    preset = min(PRESETS, key=lambda name: len(differences(name)))
    turns = _means()[preset][str(seats)][column]
    for option in differences(preset):
        turns *= _effect(f"{option}={getattr(rules, option)}", seats, column)
        turns /= _effect(f"{option}={getattr(Rules.preset(preset), option)}", seats, column)
    return turns


def _effect(change: str, seats: int, column: str) -> float:
    rows = _means().get(change)
    if rows is None:  # it is the standard
        return 1.0
    nearest = min(rows, key=lambda measured: abs(int(measured) - seats))  # not every option suits every table
    return rows[nearest][column] / _means()["standard"][nearest][column]


@cache
def _means() -> Means:
    means: Means = json.loads((files("parkplay_assets") / DATA_FILE).read_bytes())
    return means
