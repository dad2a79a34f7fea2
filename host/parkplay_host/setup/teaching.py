"""Teaching a car that has no profile: the steps that setup and `gate learn` share, and saving the result."""

import re
from pathlib import Path

from ..common.errors import Failure, NotParked
from ..sources.learning.lesson import Lesson, cautions, dbc_text, findings, learn_signals, profile_text
from ..sources.learning.marks import (
    BRAKE,
    COASTING,
    FOOTBRAKE,
    GEARS,
    PARK,
    RELEASED,
    Demonstration,
    Listening,
    frames_around,
    parse_marks,
    position_name,
)
from ..sources.learning.traces import NamedSignals
from ..sources.opening import AdapterSettings
from ..storage.folder import write_whole
from .settings_file import free_name, make_way, writing
from .steps import MoveLever, NamePositions, Notice, Steps, Working, YesOrNo

# Seconds
SETTLE = 0.3  # a gearbox follows its lever a moment later
HOLD = 2.2  # two frames of the slowest known gear signal

MANUAL_MOVES = (
    MoveLever("apply_brake_feet_off", BRAKE),
    MoveLever("hold_footbrake", FOOTBRAKE),
    MoveLever("release_footbrake", RELEASED),
    MoveLever("apply_brake_feet_off", BRAKE),
    MoveLever("release_and_creep", COASTING),
    MoveLever("stop_and_apply", BRAKE),
)


def learn_car(
    signal: str, adapter: AdapterSettings, marks: str | None = None, dbc: Path | None = None
) -> Steps[Lesson]:
    """From a recording's marks, or else from the driver. Raises Failure if too little was shown."""
    names = NamedSignals(dbc) if dbc else None
    if marks is None:
        shown = yield from _lead_driver(signal, adapter)
    else:
        shown = frames_around(signal, adapter, parse_marks(marks))
    lesson = learn_signals(shown.frames, shown.marks, names)

    for found, finding in findings(lesson).items():
        facts = {"finding": finding, "dbc": dbc}
        yield Notice("learned_but_not_in_dbc" if dbc and not found.name else "learned", facts)
    if lesson.missing:
        raise Failure(f"no profile was written. {' '.join(lesson.missing)}")
    for caution in cautions(lesson):
        yield Notice("caution", {"caution": caution})
    return lesson


def save_profile(lesson: Lesson, path: Path, name: str, origin: str) -> Path:
    """Returns the path of its DBC. That never replaces a file, which an earlier profile may need."""
    with writing(path):
        dbc = free_name(path.with_suffix(".dbc"))
        make_way(path)
        write_whole(dbc, dbc_text(lesson))
        write_whole(path.resolve(), profile_text(lesson, name, origin, dbc.name))
    return dbc


def _lead_driver(signal: str, adapter: AdapterSettings) -> Steps[Demonstration]:
    """The driver shows the car's positions, one at a time, and then lets it creep."""
    yield Notice("teaching_needs")
    if not (yield YesOrNo("can_teach")):
        raise NotParked("nothing was learned. Find a passenger and an empty place, and run it again")
    with Listening(signal, adapter) as listening:
        has_park = yield YesOrNo("has_park", default=True)
        first, *moves = (yield from _automatic_moves()) if has_park else MANUAL_MOVES
        # The first mark ends with a countdown, so that the frames show how soon a signal follows the lever.
        yield Notice("countdown_to_reverse" if has_park else "countdown_to_release")
        yield first
        count = yield Working("countdown")
        listening.mark(first.position, SETTLE, HOLD, count)
        yield Notice("now")
        for move in moves:
            yield move
            yield Notice("roll" if move.position == COASTING else "hold")
            listening.mark(move.position, SETTLE, HOLD)
    yield Notice("working_out")
    return listening.shown


def _automatic_moves() -> Steps[list[MoveLever]]:
    others = yield from _other_positions()
    # Park is shown with the foot on the brake and off it, so that a brake light can't pass for it.
    yield Notice("stay_on_brake")
    shifts = [MoveLever("shift", letter) for letter in (*GEARS, *others, PARK)]
    return [*shifts, MoveLever("shift_and_creep", COASTING), MoveLever("stop_in_park", PARK)]


def _other_positions() -> Steps[list[str]]:
    while True:
        typed = re.findall(r"[^\s,;]+", (yield NamePositions()))
        names = [name for word in typed if (name := position_name(word)) and name.isupper() | name.isdigit()]
        if len(names) == len(typed):
            return [name for name in dict.fromkeys(names) if name not in GEARS]
        yield Notice("unclear_positions")
