"""Setting up a head unit with its real window and adapter code, and running scenarios on it."""

import asyncio
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from ..common.clock import now
from ..room.timing import Timing
from ..settings import Screen, Settings
from ..sources.can.live import LiveBus
from ..sources.obd.aiming import by_question
from ..sources.obd.live import LiveDongle
from ..sources.obd.port import Port
from ..sources.profile import Profile
from ..sources.source import Source
from ..unit.head_unit import HeadUnit
from .car import SETTINGS, PretendCar
from .device import PretendDevice
from .dongle import PretendDongle
from .encoding import driving
from .stage import Failed, Scenario, ScenarioResult, Stage

# A brisk game: the bot takes about 0.2 s, and no move waits for a catch.
TIMING = Timing(bot_pace=0.15, catch_from=0, catch_until=0)


def run_scenarios(
    profile: Profile, scenarios: Mapping[str, Scenario], on_result: Callable[[], object] = lambda: None
) -> list[ScenarioResult]:
    """For the main thread, which draws the table where nobody sees it. The phones get another."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SIGTERM would end one scenario, and not the test
    from ..display.window import Window

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="parkplay-")))
        settings = Settings(
            bind="127.0.0.1", port=0, state_dir=folder, bots=1, seed=1, screen=Screen(1280, 720)
        )
        car, source = _car_and_source(profile, folder)
        stack.enter_context(car)
        unit = stack.enter_context(HeadUnit(settings, source, timing=TIMING))
        window = stack.enter_context(Window(settings))
        stage = Stage(profile, car, source, unit.console)
        car.send(stage.frames(driving(profile)))
        source.start()
        stack.callback(source.stop)
        unit.start()
        script = stack.enter_context(ThreadPoolExecutor(1)).submit(
            asyncio.run, _run(stage, scenarios, on_result)
        )
        script.add_done_callback(lambda _: unit.console.quit())
        stack.callback(unit.console.quit)
        window.run(unit.console)
    if unit.failure:
        raise unit.failure
    return script.result()


def _car_and_source(profile: Profile, folder: Path) -> tuple[PretendDevice, Source]:
    if profile.polled:
        dongle = PretendDongle(folder, list(by_question(profile.signals)))
        return dongle, LiveDongle(profile.signals, Port(str(dongle.device), {}), now)
    shortest_timeout = min(signal.requirement.timeout for signal in profile.signals)
    counters = [signal.counter for signal in profile.signals if signal.counter]
    car = PretendCar(folder, min(0.02, shortest_timeout / 4), counters)
    return car, LiveBus(profile.signals, "slcan", str(car.device), SETTINGS, now)


async def _run(
    stage: Stage, scenarios: Mapping[str, Scenario], on_result: Callable[[], object]
) -> list[ScenarioResult]:
    results = []
    for name, scenario in scenarios.items():
        stage.result, began = ScenarioResult(name), now()
        try:
            if stage.console.stopping.is_set():
                raise Failed("not run, since the head unit was stopped")
            await scenario(stage)
        except Failed as failure:
            stage.result.failure = str(failure)
        except Exception as error:  # a phone was turned away, or got no answer
            stage.result.failure = f"the scenario broke off: {error!r}"
        stage.result.took = now() - began
        results.append(stage.result)
        on_result()
    await stage.close()
    return results
