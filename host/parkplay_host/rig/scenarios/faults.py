"""What a scenario can make go wrong between the car and the head unit."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ...sources.question import Question
from ..dongle import Spoiler, frame_lines

Need = Literal["adapter", "dongle", "counter", "pretend device"]


class Fault(NamedTuple):
    begin: Callable[[Any], float]  # given a car of the kind that it needs, and returns the time
    needs: tuple[Need, ...]
    lasts: bool = True  # until a repair
    is_silence: bool = False  # the gate knows of it only by a timeout


def _spoiled(spoiler: Spoiler) -> Fault:
    return Fault(lambda dongle: dongle.spoil(spoiler), ("dongle",), is_silence=True)


def _cut_short(question: Question, lines: list[str]) -> list[str]:
    return lines[:-1] or [lines[0][:-2]]


def _refused(question: Question, lines: list[str]) -> list[str]:
    return frame_lines(question, bytes.fromhex(f"7F{question.request[:2]}22"))


def _from_another_unit(question: Question, lines: list[str]) -> list[str]:
    return [f"{int(line[:3], 16) ^ 1:03X}{line[3:]}" for line in lines]


FAULTS = {
    "adapter loss": Fault(lambda car: car.unplug(), ("pretend device",)),
    "frozen gateway": Fault(lambda car: car.freeze(), ("adapter", "counter"), is_silence=True),
    "garbled line": Fault(
        lambda car: car.write(b"t1?Z8garbled\r"), ("adapter", "pretend device"), lasts=False
    ),
    "partial answers": _spoiled(_cut_short),
    "refused requests": _spoiled(_refused),
    "foreign answers": _spoiled(_from_another_unit),
    "bus errors": _spoiled(lambda question, lines: ["CAN ERROR"]),
    "hung dongle": Fault(lambda dongle: dongle.hang(), ("dongle",), is_silence=True),
    "restarted dongle": Fault(lambda dongle: dongle.restart(), ("dongle",), lasts=False),
}
