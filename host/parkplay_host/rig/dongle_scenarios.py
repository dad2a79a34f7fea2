"""The scenarios that only a dongle has."""

import re
from collections.abc import Iterator
from functools import partial
from typing import cast

from ..sources.profile import Profile
from ..sources.question import Question
from .dongle import PretendDongle, Spoiler, frame_lines
from .stage import Scenario, Stage, require

# What is promised is stated here again, so that a head unit that sends more fails.
HARMLESS = re.compile(rb"AT[0-9A-Z]+|(01|21)[0-9A-F]{2}|22[0-9A-F]{4}")


def faults(profile: Profile) -> Iterator[tuple[str, Scenario]]:
    for name, spoiler in {
        "partial answers": _cut_short,
        "refused requests": _refused,
        "answers from another unit": _from_another_unit,
        "bus errors": lambda question, lines: ["CAN ERROR"],
    }.items():
        yield name, partial(spoiled_answers, spoiler)
    yield "a hung dongle", hung_dongle
    yield "a restarted dongle", restarted_dongle


def check_commands(stage: Stage) -> None:
    for command in stage.car.commands.split(b"\r")[:-1]:
        require(HARMLESS.fullmatch(command), f"the dongle was sent {command!r}, which is no read request")


async def spoiled_answers(spoiler: Spoiler, stage: Stage) -> None:
    await stage.locks(partial(_dongle(stage).spoil, spoiler), "silent", after=_timeout(stage))


async def hung_dongle(stage: Stage) -> None:
    await stage.locks(_dongle(stage).hang, "hung", after=_timeout(stage))


async def restarted_dongle(stage: Stage) -> None:
    await stage.locks(_dongle(stage).restart, "restarted")
    await stage.play()


def _cut_short(question: Question, lines: list[str]) -> list[str]:
    return lines[:-1] or [lines[0][:-2]]


def _refused(question: Question, lines: list[str]) -> list[str]:
    return frame_lines(question, bytes.fromhex(f"7F{question.request[:2]}22"))


def _from_another_unit(question: Question, lines: list[str]) -> list[str]:
    return [f"{int(line[:3], 16) ^ 1:03X}{line[3:]}" for line in lines]


def _dongle(stage: Stage) -> PretendDongle:
    return cast(PretendDongle, stage.car)


def _timeout(stage: Stage) -> float:
    return min(signal.requirement.timeout for signal in stage.profile.signals)
