"""A lesson as the text of a profile, and of the small DBC that goes with it."""

import textwrap
from collections.abc import Iterator

import tomlkit

from ...common.safe_text import without_controls
from ..can.field import Field
from .bits import Bits
from .findings import cautions, findings
from .lesson import Lesson
from .lever import Lever
from .marks import BRAKE, is_manual
from .traces import Candidate

EXTENDED_FLAG = 0x80000000  # on an id in a DBC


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
