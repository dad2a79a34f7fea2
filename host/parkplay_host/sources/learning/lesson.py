"""From frames and marks to the signals that say parked, or to what is missing."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..can.frame import CanFrame, CanId
from .lever import Lever
from .lever_choice import choose_levers
from .lever_search import levers_in
from .marks import COASTING, FOOTBRAKE, Mark, coasting, is_manual, lever_name, missing_positions, moving
from .named import Names
from .speed import Speed
from .speed_choice import choose_speeds
from .speed_search import other_high_byte, speeds_in
from .traces import traces_of

MOST_LEVERS = 4  # if more than these might be the lever, it was only shown too briefly
LATEST_LEVER = 1.2  # seconds. The slowest known gear signal comes once a second


class Lesson(NamedTuple):
    marks: Sequence[Mark]
    levers: list[Lever]  # the likeliest first; all must say Park
    speeds: list[Speed]  # likewise, all must be at rest
    missing: list[str]  # sentences. A profile can be written only if there is none
    on_several_buses: set[CanId]


def learn(frames: Sequence[CanFrame], marks: Sequence[Mark], names: Names | None = None) -> Lesson:
    traces = traces_of(frames, marks)
    named = list(names.candidates(traces)) if names else []
    searches = [(trace, [each for each in named if each.trace.message == trace.message]) for trace in traces]
    levers: list[Lever] = []
    speeds: list[Speed] = []
    missing = []

    if unshown := missing_positions(marks):
        missing.append(
            f"Positions are missing: {', '.join(unshown)}. Each must be held while the car stands."
        )
    else:
        levers = choose_levers([lever for search in searches for lever in levers_in(*search)])
        if not 0 < len(levers) <= MOST_LEVERS:
            missing.append(_no_lever(marks, len(levers)))
            levers = []
        elif (delay := min(lever.delay for lever in levers)) > LATEST_LEVER:
            missing.append(_late_lever(marks, delay))

    if not moving(marks):
        missing.append(f"Movement is missing: the speed shows only in a stretch marked {COASTING}.")
    elif any(mark.parked for mark in marks):
        found = [speed for search in searches for speed in speeds_in(*search)]
        if speeds := choose_speeds(found, levers[0].trace.bus if levers else ""):
            speeds += [
                each for each in other_high_byte(speeds[0]) if not any(map(each.overlaps, speeds + levers))
            ]
        elif found and not coasting(marks):
            missing.append(
                "Coasting is missing: what varies while the car moves may be the accelerator. Mark a stretch "
                f"as {COASTING}, in which the car rolls with no foot on the accelerator."
            )
        else:
            missing.append(
                "Movement is missing: nothing rests while the car stands, and varies while it rolls with no "
                "foot on the accelerator. Roll at a brisk walking pace, since many cars report nothing "
                "slower. If you did, the speed isn't on this bus."
            )

    buses = {(frame.id, frame.extended, frame.bus) for frame in frames}
    counts = Counter((id, extended) for id, extended, _ in buses)
    return Lesson(marks, levers, speeds, missing, {message for message in counts if counts[message] > 1})


def _no_lever(marks: Sequence[Mark], rivals: int) -> str:
    lever = lever_name(marks)
    if rivals:
        return f"{rivals} signals might be the {lever}. Show each position twice, and for longer."
    told = (
        f"the parking brake from the {FOOTBRAKE}, which is pressed with the parking brake released"
        if is_manual(marks)
        else "P, R, N and D apart"
    )
    return (
        f"The {lever} is missing: nothing holds steady in each position and tells {told}. "
        "Either it wasn't held where it was said to be, or it isn't on this bus."
    )


def _late_lever(marks: Sequence[Mark], delay: float) -> str:
    lever, parked = lever_name(marks), next(mark.name for mark in marks if mark.parked)
    if delay == math.inf:
        return f"Leaving {parked} is missing: show another position after it."
    return (
        f"The {lever} may come too late: it changed {delay:.1f} s after the end of {parked}, and the limit "
        f"is {LATEST_LEVER} s. A display that follows it late would leave the game open for that long. If "
        f"the driver was late instead, show it again, and leave {parked} just as that ends."
    )
