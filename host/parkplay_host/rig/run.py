"""Setting up a head unit with its real window and adapter code, and running scenarios on it."""

import asyncio
import io
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from ..app.head_unit import HeadUnit
from ..common.clock import Clock, now
from ..room.timing import Timing
from ..settings import Screen, Settings
from ..sources.can.live import LiveBus
from ..sources.obd.elm327 import by_question
from ..sources.obd.polling import LiveDongle
from ..sources.obd.ports import Port
from ..sources.profiles.profile import Profile
from ..sources.source import Source
from .bench import Bench, BenchCar
from .car import PERIOD, SETTINGS, PretendCar, PretendDevice, PretendDongle, Repeater
from .encoding import driving, encode
from .results import DEADLINE, Picture, Result, ScenarioResult
from .scenarios import START_FROZEN, START_SILENT, Scenario
from .stage import Failed, Stage, Stall
from .trial import Inconclusive, Trial
from .viewers import WatchedWindow

# A brisk game: the bot takes about 0.2 s, and no move waits for a catch.
TIMING = Timing(bot_pace=0.15, catch_from=0, catch_until=0)
LOOK_EVERY = 0.002  # seconds
MOST_TRIES = 3


def run_scenarios(
    profile: Profile,
    scenarios: Sequence[Scenario],
    bench: Bench | None = None,
    on_result: Callable[[Result], None] = lambda result: None,
    deadline: float = DEADLINE,
) -> list[ScenarioResult]:
    """Call it on the main thread, which draws the table off screen. The scenarios run on another."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SIGTERM would end one scenario, and not the test
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="parkplay-")))
        settings = Settings(
            bind="127.0.0.1", port=0, state_dir=folder, bots=1, seed=1, screen=Screen(1280, 720)
        )
        stall = Stall(now)
        car, source = _car_and_source(profile, folder, bench, stall.clock)
        stack.enter_context(car)
        unit = stack.enter_context(HeadUnit(settings, source, timing=TIMING))
        window = stack.enter_context(WatchedWindow(settings))
        stage = Stage(profile, car, source, stall, unit.room_link, window, deadline)
        if isinstance(car, Repeater) and scenarios[0] == Scenario(START_FROZEN):
            car.send(encode(profile, {}))
            car.freeze()
        elif not profile.only_when_off:
            car.send(encode(profile, driving(profile)))
        source.start()
        stack.callback(source.stop)
        stack.callback(stall.end)
        unit.start()
        stage.observer.follow_changes()
        script = stack.enter_context(ThreadPoolExecutor(1)).submit(
            asyncio.run, _run_all(stage, scenarios, on_result)
        )
        script.add_done_callback(lambda _: unit.room_link.quit())
        stack.callback(unit.room_link.quit)
        window.run(unit.room_link)
    if unit.failure:
        raise unit.failure
    return script.result()


def _car_and_source(
    profile: Profile, folder: Path, bench: Bench | None, clock: Clock
) -> tuple[PretendDongle | PretendCar | BenchCar, Source]:
    signals = profile.signals
    if profile.polled:
        dongle = PretendDongle(folder, list(by_question(signals)))
        return dongle, LiveDongle(signals, Port(str(dongle.device), {}), clock)
    period = min(PERIOD, *(signal.requirement.timeout / 4 for signal in signals))
    counters = [signal.counter for signal in signals if signal.counter]
    if bench:
        _, interface, channel = bench.signal.split(":", 2)
        return BenchCar(bench, period, counters), LiveBus(signals, interface, channel, bench.adapter, clock)
    car = PretendCar(folder, period, counters)
    return car, LiveBus(signals, "slcan", str(car.device), SETTINGS, clock)


async def _run_all(
    stage: Stage, scenarios: Sequence[Scenario], on_result: Callable[[Result], None]
) -> list[ScenarioResult]:
    results = []
    for scenario in scenarios:
        if why := _why_stopped(stage):
            results.append(ScenarioResult(scenario.name, f"not run, since {why}"))
        else:
            results.append(await _run(stage, scenario))
        on_result(results[-1])
    await stage.close()
    return results


async def _run(stage: Stage, scenario: Scenario) -> ScenarioResult:
    began = now()
    for _ in range(MOST_TRIES):
        trial, failure = Trial(stage), None
        try:
            await _perform(stage, scenario, trial)
        except Inconclusive as doubt:
            failure = str(doubt)
            continue
        except Failed as failed:
            failure = str(failed)
        except Exception as error:  # a phone was turned away, or got no answer
            failure = f"the scenario broke off: {error!r}"
        break
    zero = trial.began
    return ScenarioResult(
        scenario.name,
        failure,
        took=now() - began,
        trace=stage.observer.trace(zero),
        steps=[(at - zero, text) for at, text in trial.steps],
        locks=[lock._replace(cause_at=lock.cause_at - zero) for lock in trial.locks],
        pictures=[Picture(caption, _jpeg(picture)) for caption, picture in trial.pictures],
    )


async def _perform(stage: Stage, scenario: Scenario, trial: Trial) -> None:
    if scenario.written:
        task = asyncio.create_task(trial.run(scenario.steps, scenario.written.turn == "bot"))
    elif scenario.name == START_FROZEN:
        task = asyncio.create_task(trial.start_frozen())
    elif scenario.name == START_SILENT:
        task = asyncio.create_task(trial.start_silent())
    else:
        task = asyncio.create_task(trial.start_in_drive())
    while not task.done() and not _why_stopped(stage):
        stage.observer.look()
        await asyncio.wait([task], timeout=LOOK_EVERY)
    if why := _why_stopped(stage):
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        raise Failed(why)
    task.result()
    if isinstance(stage.car, PretendDevice) and (complaint := stage.car.forbidden_command()):
        raise Failed(complaint)


def _why_stopped(stage: Stage) -> str | None:
    if stage.room_link.stopping.is_set():
        return "the head unit was stopped"
    return stage.car.stopped if isinstance(stage.car, BenchCar) else None


def _jpeg(picture: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "jpg")
    return file.getvalue()
