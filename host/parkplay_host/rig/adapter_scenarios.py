"""The scenarios that only a CAN adapter has."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from ..sources.can.signals import CanSignal
from ..sources.profile import Profile
from .car import PretendCar, slcan_line
from .encoding import carries, driving
from .stage import Scenario, Stage, require


def faults(profile: Profile) -> Iterator[tuple[str, Scenario]]:
    for signal in profile.signals:
        yield f"short frames of {signal.name}", partial(short_frames, signal)
    if timeouts := [signal.requirement.timeout for signal in profile.signals if signal.counter]:
        yield "a frozen gateway", partial(frozen_gateway, min(timeouts))
    yield "a garbled line", garbled_line


def check_commands(stage: Stage) -> None:
    commands = set(stage.car.commands.split())
    require(b"L" in commands and commands <= {b"L", b"C"}, "the adapter was not kept listen-only")


async def single_frame(stage: Stage) -> None:
    # Park follows at once, so the reason shown is not the gear but the hold, which has begun again.
    lines = b"".join(map(slcan_line, stage.frames(driving(stage.profile)) + stage.frames()))
    await stage.locks(partial(stage.car.write, lines), "settling")


async def short_frames(signal: CanSignal, stage: Stage) -> None:
    length = signal.field.codec.length - 1
    length = length if length <= 8 else 8  # longer frames come in fixed sizes, and would be padded again
    frames = [
        each._replace(data=each.data[:length]) if carries(each, signal) else each for each in stage.frames()
    ]
    await stage.locks(partial(stage.car.send, frames), "silent", after=signal.requirement.timeout)


async def frozen_gateway(timeout: float, stage: Stage) -> None:
    await stage.locks(cast(PretendCar, stage.car).freeze, "silent", after=timeout)


async def garbled_line(stage: Stage) -> None:
    await stage.locks(partial(stage.car.write, b"t1?Z8garbled\r"), "garbled")
