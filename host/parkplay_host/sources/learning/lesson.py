"""From frames and marks to the signals that say parked, and from those to a profile.

The gear is bits that are steady in each position, differ between P, R, N and D, and don't read Park on the
move. The speed rests while the car stands, and varies while it coasts. Counters, checksums, whatever drifts
and delayed copies are left out. If the frames can't tell which of several signals it is, all must agree.
"""

import math
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import tomlkit

from ...common.safe_text import without_controls
from ..frames import CanFrame, CanId, show_id
from ..profiles.signals import Field
from .lever import Lever, choose_levers, levers_in
from .marks import (
    BRAKE,
    COASTING,
    FOOTBRAKE,
    Mark,
    coasting,
    is_manual,
    lever_name,
    missing_positions,
    moving,
)
from .speed import Speed, choose_speeds, other_high_byte, speeds_in
from .traces import Bits, Candidate, NamedSignals, traces_of

MOST_LEVERS = 4  # if more than these might be the lever, it was only shown too briefly
LATEST_LEVER = 1.2  # seconds. The slowest known gear signal comes once a second
EXTENDED_FLAG = 0x80000000  # on an id in a DBC


class Lesson(NamedTuple):
    """What was learned, or what is missing."""

    marks: Sequence[Mark]
    levers: list[Lever]  # the likeliest first; all must say Park
    speeds: list[Speed]  # likewise, all must be at rest
    missing: list[str]  # sentences. A profile can be written only if there is none
    on_several_buses: set[CanId]


def learn_signals(
    frames: Sequence[CanFrame], marks: Sequence[Mark], names: NamedSignals | None = None
) -> Lesson:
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


# What was learned, in words: for the owner, and as the evidence in the profile


def findings(lesson: Lesson) -> dict[Candidate, str]:
    """A sentence or two for each signal."""
    lever = lever_name(lesson.marks)
    told: dict[Candidate, str] = {}
    for rival, each in enumerate(lesson.levers):
        subject = f"This may be the {lever} too, so it must agree:" if rival else f"The {lever} is"
        told[each] = f"{subject} {_where(each)}. It read {_positions(each)}."
    for rival, speed in enumerate(lesson.speeds):
        subject = "This may be the speed too, so it must be at rest:" if rival else "The speed is"
        told[speed] = f"{subject} {_where(speed)}. It read {_movement(speed)}."
    return told


def cautions(lesson: Lesson) -> list[str]:
    """What the frames couldn't show, although a profile can be written."""
    told = []
    if sum(mark.parked for mark in lesson.marks) < 2:
        told.append("Park was marked only once, so nothing shows that the signals come back to these values.")
    if len({each.trace.bus for each in (*lesson.levers, *lesson.speeds)}) > 1:
        told.append("These signals are on different buses, and an adapter hears only one.")
    return told


def _where(candidate: Candidate) -> str:
    trace = candidate.trace
    place = f"id {show_id(trace.id, trace.extended)}, bits {candidate.bits.layout}"
    named = f"{candidate.name} ({place})" if candidate.name else place
    return f"{named}, sent every {trace.period * 1000:.0f} ms"


def _positions(lever: Lever) -> str:
    return ", ".join(f"{_either(values)} for {name}" for name, values in lever.positions.items())


def _movement(speed: Speed) -> str:
    others = len(set(speed.speeds))
    if not others:
        return f"{_either(speed.still)} throughout, and may hold the speed's higher bits"
    return f"{_either(speed.still)} at rest, and {others} other value{'s' * (others > 1)} on the move"


def _either(values: Iterable[int]) -> str:
    return " or ".join(map(str, sorted(values)))


# A lesson as the text of a profile, and of the small DBC that goes with it


def profile_text(lesson: Lesson, name: str, origin: str, dbc: str) -> str:
    """`origin` says where the frames came from, and `dbc` is that file's name."""
    names, told = _names(lesson), findings(lesson)
    shown = ", ".join(dict.fromkeys(mark.name for mark in lesson.marks))
    head = {"name": name, "evidence": f"learned from {origin}, which showed {shown}"}
    marks = " ".join(f"{mark}," for mark in lesson.marks).rstrip(",")
    parts = [
        _comment(" ".join(["Written by parkplay gate learn.", *cautions(lesson), f"Marks: {marks}"]))
        + tomlkit.dumps({key: without_controls(text) for key, text in head.items()} | {"dbc": dbc})
    ]

    def section(heading: str, signal: Candidate, key: str, values: set[int]) -> None:
        trace = signal.trace
        keys = {"signal": names[signal], key: sorted(values), "timeout_ms": round(trace.timeout * 1000)}
        if (trace.id, trace.extended) in lesson.on_several_buses:
            keys["channel"] = trace.bus
        gap = f"The longest gap was {max(trace.gaps) * 1000:.0f} ms."
        parts.append(f"{_comment(f'{told[signal]} {gap}')}{heading}\n{tomlkit.dumps(keys)}")

    (lever, *other_levers), (speed, *other_speeds) = lesson.levers, lesson.speeds
    section("[parking_brake]" if is_manual(lesson.marks) else "[gear]", lever, "parked", lever.parked)
    section("[speed]", speed, "still", speed.still)
    for lever in other_levers:
        section("[[require]]", lever, "values", lever.parked)
    for speed in other_speeds:
        section("[[require]]", speed, "still", speed.still)
    return "\n".join(parts)


def dbc_text(lesson: Lesson) -> str:
    messages: dict[str, list[str]] = {}
    statements: list[str] = []
    for signal, full_name in _names(lesson).items():
        message, _, name = full_name.partition(".")
        trace = signal.trace
        id = trace.id | EXTENDED_FLAG * trace.extended
        lines = messages.setdefault(message, [f"BO_ {id} {message}: {len(trace.frames[0])} Car"])
        if signal.field:
            for line in _copied(signal.field, name, id):
                (lines if line.startswith(" ") else statements).append(line)
        else:
            lines.append(f' SG_ {name} : {signal.bits.layout}+ (1,0) [0|0] "" Vector__XXX')
        if isinstance(signal, Lever):
            statements.append(f"VAL_ {id} {name} {_value_table(signal)} ;")
    blocks = [['VERSION ""'], ["BU_: Car"], *messages.values(), statements]
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _names(lesson: Lesson) -> dict[Candidate, str]:
    """MESSAGE.SIGNAL for each: the owner's DBC's names where it has them."""
    lever = "ParkingBrake" if is_manual(lesson.marks) else "Gear"
    own = [*((each, lever) for each in lesson.levers), *((each, "Speed") for each in lesson.speeds)]
    messages = {
        (each.trace.id, each.trace.extended): each.name.partition(".")[0] for each, _ in own if each.name
    }
    names: dict[Candidate, str] = {}
    for signal, plain in own:
        id, extended = signal.trace.id, signal.trace.extended
        message = messages.get((id, extended), f"Frame_{id:0{8 if extended else 3}X}")
        first = f"{message}.{signal.name.partition('.')[2] or plain}"
        choices = (first, *(f"{first}{number}" for number in range(2, len(own) + 1)))
        names[signal] = next(name for name in choices if name not in names.values())
    return names


def _copied(field: Field, name: str, id: int, *, selects: bool = False) -> Iterator[str]:
    """The lines that define a signal of the owner's DBC, and its multiplexers."""
    marker = "M" * selects
    for selector, spans in field.selectors:
        marker = f"m{spans[0].start}{marker}"
        yield from _copied(selector, f"{name}_Page", id, selects=True)
        yield f"SG_MUL_VAL_ {id} {name} {name}_Page {', '.join(f'{each[0]}-{each[-1]}' for each in spans)};"
    signal = field.signal
    layout = f"{Bits.of(signal).layout}{'-' if signal.is_signed else '+'} ({signal.scale},{signal.offset})"
    yield f' SG_ {f"{name} {marker}".strip()} : {layout} [0|0] "{signal.unit or ""}" Vector__XXX'


def _value_table(lever: Lever) -> str:
    """The positions that were shown keep the letters of their marks. The owner's DBC may know of more."""
    names = dict(lever.field.names) if lever.field else {}
    possible, count = lever.field.raw_values if lever.field else None, 1 << lever.bits.width
    for name, values in reversed(lever.positions.items()):  # so that D stays D, if S reads the same
        name = "applied" if name == BRAKE else name  # a word that is known to mean parked
        names |= {raw if possible is None or raw in possible else raw - count: name for raw in values}
    return " ".join(f'{raw} "{name}"' for raw, name in sorted(names.items()))


def _comment(text: str) -> str:
    return (
        textwrap.fill(text, 100, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False) + "\n"
    )
