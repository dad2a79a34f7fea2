"""What `gate test` tries on a head unit, worked out from the profile."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from parkplay_engine.for_host import suggest

from ..common.clock import now
from ..common.errors import BadInput
from ..gate.verdict import LockKind
from ..sources.can.signals import CanSignal, PositionSignal, SpeedSignal
from ..sources.profile import Profile
from . import adapter_scenarios, dongle_scenarios
from .encoding import (
    Values,
    carries,
    driving,
    invalid_values,
    lever_of,
    other_positions,
    rolling_values,
    values_beside_rest,
)
from .stage import BROWSER, OPEN_WITHIN, Scenario, Stage, require, until

# Seconds. The promised hold is stated here again, so that a gate with a shorter one fails.
HOLD = 1.0
PAST_THE_HOLD = 1.3
FLICKER = 0.5


def choose_scenarios(profile: Profile, only: Sequence[str] = ()) -> dict[str, Scenario]:
    scenarios = dict(_scenarios(profile))
    for text in only:
        if not any(text.lower() in name.lower() for name in scenarios):
            raise BadInput(f"--only: no scenario's name holds {text!r}; {suggest(text, scenarios)}")
    wanted = [text.lower() for text in only] or [""]
    return {name: run for name, run in scenarios.items() if any(text in name.lower() for text in wanted)}


def _scenarios(profile: Profile) -> Iterator[tuple[str, Scenario]]:
    driving(profile)  # refuses a profile that the rest couldn't test
    yield "start in Drive", start_in_drive
    for signal in profile.signals:
        for name, raw, kind in _contrary_values(signal):
            yield name, partial(reads, {signal.name: raw}, kind)
    if not profile.polled:  # nothing is known between two polls
        yield "a single frame out of Park", adapter_scenarios.single_frame
    yield "a flicker through Park", flicker
    yield "leaving Park on the bot's turn", on_the_bots_turn
    # Signals that share a frame fall silent together.
    for signal in profile.signals:
        yield f"silence of {signal.name}", partial(silence, signal)
    yield from (dongle_scenarios if profile.polled else adapter_scenarios).faults(profile)
    yield "adapter loss", adapter_loss
    yield "adapter reconnect while locked", adapter_reconnects
    yield "phone reconnect while locked", phone_reconnects
    yield "browser table reconnect while locked", browser_reconnects
    yield "return to Park", return_to_park


def _contrary_values(signal: CanSignal) -> Iterator[tuple[str, float, LockKind]]:
    if isinstance(signal, PositionSignal):
        for name, value in _unaccepted_values(signal):
            yield name, value, signal.requirement.kind
        for value in sorted(signal.off - signal.invalid):
            yield f"{signal.name}: switched off ({value})", value, signal.requirement.kind
    if isinstance(signal, SpeedSignal):
        for direction, raw in rolling_values(signal).items():
            yield f"rolling {direction} in Park", raw, "moving"
    for raw in invalid_values(signal):
        yield f"invalid {signal.name}: {raw}", raw, "invalid"


def _unaccepted_values(signal: PositionSignal) -> Iterator[tuple[str, int]]:
    kind = signal.requirement.kind
    if kind == "moving":
        yield from (
            (f"rolling in Park: {signal.name} reads {raw}", raw) for raw in values_beside_rest(signal)
        )
        return
    for position, raw in other_positions(signal).items():
        invalid = kind == "invalid" or (kind == "gear" and position.startswith("unlisted"))
        yield f"{'invalid ' * invalid}{signal.name}: {position}", raw


async def start_in_drive(stage: Stage) -> None:
    """The head unit has been started with the car in Drive."""
    kind = lever_of(stage.profile).requirement.kind
    told = await until(partial(stage.panel.gave_reason, kind, 0.0), now() + OPEN_WITHIN)
    require(told, f"the table never gave the reason {kind}")
    await stage.stays_locked(PAST_THE_HOLD)
    require(all(seen.hidden for seen in stage.panel.changes), "the table was shown")
    require(stage.console.status.url is None, "a port was opened")
    await stage.play()


async def reads(values: Values, kind: LockKind, stage: Stage) -> None:
    await stage.locks(partial(stage.car.send, stage.frames(values)), kind)


async def drive(stage: Stage) -> None:
    await reads(driving(stage.profile), lever_of(stage.profile).requirement.kind, stage)


async def flicker(stage: Stage) -> None:
    await drive(stage)
    for values in ({}, driving(stage.profile), {}):
        stage.car.send(stage.frames(values))
        await stage.stays_locked(0.1 + stage.between_polls if values else FLICKER)


async def on_the_bots_turn(stage: Stage) -> None:
    frames = stage.frames(driving(stage.profile))
    await stage.locks(
        partial(stage.car.send, frames), lever_of(stage.profile).requirement.kind, bots_turn=True
    )
    await stage.stays_locked(FLICKER)


async def silence(signal: CanSignal, stage: Stage) -> None:
    frames = [frame for frame in stage.frames() if not carries(frame, signal)]
    await stage.locks(partial(stage.car.send, frames), "silent", after=signal.requirement.timeout)


async def adapter_loss(stage: Stage) -> None:
    await stage.locks(stage.car.unplug, "adapter")


async def adapter_reconnects(stage: Stage) -> None:
    await adapter_loss(stage)
    stage.car.send(stage.frames(driving(stage.profile)))
    stage.car.plug_in()
    heard = await until(
        lambda: stage.source.verdict().lock == lever_of(stage.profile).requirement.kind, now() + OPEN_WITHIN
    )
    require(heard, f"the adapter was not read again: {stage.source.verdict().reason}")
    await stage.stays_locked(PAST_THE_HOLD)
    (dongle_scenarios if stage.profile.polled else adapter_scenarios).check_commands(stage)


async def phone_reconnects(stage: Stage) -> None:
    await drive(stage)
    phone, began = stage.phones[-1], now()
    await phone.close()
    await phone.connect()
    for name, screen in stage.screens.items():
        require(all(seen.hidden for seen in screen.since(began)), f"{name} was uncovered by a reconnect")
    require((await phone.send("resume")).get("reason") == "locked", "Resume was not refused as locked")
    await stage.stays_locked(0.1)


async def browser_reconnects(stage: Stage) -> None:
    await drive(stage)
    watcher, began = stage.watcher, now()
    assert watcher
    await watcher.close()
    await watcher.connect()
    require(await until(lambda: watcher.look, now() + OPEN_WITHIN), f"{BROWSER} was sent no lock screen")
    shown = [seen for seen in stage.screens[BROWSER].since(began) if not seen.hidden]
    require(not shown, f"{BROWSER} was uncovered by a reconnect")
    await stage.stays_locked(0.1)


async def return_to_park(stage: Stage) -> None:
    before: list[Any] = []

    def leave_park() -> float:
        before.extend(_game(stage))
        return stage.car.send(stage.frames(driving(stage.profile)))

    await stage.locks(leave_park, lever_of(stage.profile).requirement.kind)
    parked_at = stage.car.send(stage.frames())
    await stage.park()
    require(now() - parked_at >= HOLD, "the gate opened before Park had been held for a second")
    back = await until(
        lambda: not any(screen.hidden for screen in stage.screens.values()), now() + OPEN_WITHIN
    )
    require(back, "a screen stayed covered in Park")
    require(all(phone.view["paused"] for phone in stage.phones), "play went on without Resume")
    require(_game(stage) == before, "the game is not as it was left")
    await stage.play()


def _game(stage: Stage) -> list[Any]:
    return [(phone.view["turn"], phone.view["table"], phone.view["me"].get("hand")) for phone in stage.phones]
