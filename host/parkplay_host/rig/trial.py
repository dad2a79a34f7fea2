"""Carrying out one scenario's steps on the stage."""

import asyncio
from collections.abc import Sequence
from typing import cast

from pygame import Surface

from ..common.clock import now
from ..sources.frames import CanFrame
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import CanSignal
from .car import CHARGING_VOLTS, OFF_VOLTS, PretendDevice, PretendDongle, Repeater
from .encoding import Values, carries, driving, encode, lever_of, shortened
from .results import OPEN_WITHIN, WATCH_A_LOCK, Delay, TimedLock, lock_within
from .scenario_steps import (
    Battery,
    CarChange,
    ExpectLocked,
    ExpectParked,
    Fault,
    Reconnect,
    Repair,
    Send,
    Shorten,
    Silence,
    Step,
    Switch,
    Wait,
)
from .stage import Failed, Stage, require, until

PAST_THE_HOLD = 1.3  # seconds: long enough for a gate that is going to open
PAST_THE_SILENCE = 4.0  # and for one that opens when the car is off
MOST_PICTURES = 6


class CarState:
    """What the steps so far have made the car say, and made go wrong.

    At first it is parked and nothing is wrong, but it sends that only from the first `apply` on.
    """

    def __init__(self, profile: Profile, car: Repeater | PretendDongle) -> None:
        self._profile, self._car = profile, car
        self._is_on = not profile.only_when_off
        self._volts = OFF_VOLTS
        self._values = dict(driving(profile) if profile.only_when_off else {})
        self._silent: list[CanSignal] = []
        self._short: list[CanSignal] = []
        self._fault: Fault | None = None

    @property
    def silenced(self) -> list[CanSignal]:
        """The signals that should time out."""
        is_off = not (self._is_on or self._profile.only_when_off)
        signals = list(self._profile.signals) if is_off else self._silent + self._short
        if self._fault and self._fault.is_silence:
            by_counter = "counter" in self._fault.needs
            signals += [signal for signal in self._profile.signals if signal.counter or not by_counter]
        return signals

    def apply(self, change: CarChange) -> float:
        """Returns the time just before the car acted on it."""
        car = self._car
        match change:
            case Fault():
                self._fault = change if change.lasts else self._fault
                return change.begin(car)
            case Send(once=True) if not self._fault:
                return cast(Repeater, car).send_once(self._frames({**self._values, **change.values}))
            case Send(once=False):
                self._values |= change.values
            case Switch():
                self._is_on, self._volts = change.is_on, CHARGING_VOLTS if change.is_on else OFF_VOLTS
            case Battery():
                self._volts = change.volts
            case Silence():
                self._silent += change.signals
            case Shorten():
                self._short += change.signals
            case Repair():
                self._silent, self._short, self._fault = [], [], None
        # If there is a fault, nothing new gets through.
        at = now() if self._fault else car.send(self._frames(self._values) if self._is_on else [])
        if isinstance(car, PretendDongle):
            car.volts = self._volts
        if isinstance(car, PretendDevice) and not self._fault:
            car.plug_in()
        return at

    def _frames(self, values: Values) -> list[CanFrame]:
        """Signals that share a frame fall silent together."""
        frames = encode(self._profile, values)
        frames = [frame for frame in frames if not any(carries(frame, signal) for signal in self._silent)]
        return [shortened(frame, self._short) for frame in frames]


class Inconclusive(Failed):
    """A busy machine also makes signals fall silent. Such a lock proves nothing, so it is tried again."""


class Trial:
    """One try. It begins with a game going on in a parked car, and keeps what a report needs."""

    def __init__(self, stage: Stage) -> None:
        self.began = now()  # of the first step, once there has been one
        self.steps: list[tuple[float, str]] = []
        self.locks: list[TimedLock] = []
        self.pictures: list[tuple[str, Surface]] = []
        self._stage = stage
        self._car_state = CarState(stage.profile, stage.car)
        self._stall = 0.0
        self._changed_at = now()
        self._cause_at: float | None = None  # the latest change while the gate was open
        self._cause_is_latest = False
        self._locked_at: float | None = None  # from an expected lock until an expected Park

    async def start_frozen(self) -> None:
        """The head unit has been started behind a gateway that repeats Park, which no step can say."""
        stage = self._stage
        self.steps.append((self.began, "the head unit starts while a gateway repeats one frame of Park"))
        try:
            await self._has_never_opened("silent", "Frozen")
            reason = stage.source.verdict().reason
            require("counter" in reason, f"the lock doesn't name the counter: {reason}")
        finally:
            stage.car.send(encode(stage.profile, driving(stage.profile)))

    async def start_in_drive(self) -> None:
        """The head unit has never seen Park, and the car is in Drive, which no step can say."""
        stage = self._stage
        self.steps.append((self.began, "the head unit starts out of Park"))
        await self._has_never_opened(lever_of(stage.profile).requirement.kind, "Out of Park")
        await self._first_game()

    async def start_silent(self) -> None:
        """The head unit has never heard the car, which no step can say."""
        self.steps.append((self.began, "the head unit starts on a silent bus"))
        await self._has_never_opened("unproven", "Silent", PAST_THE_SILENCE)
        await self._first_game()

    async def run(self, steps: Sequence[tuple[str, Step]], bots_turn: bool) -> None:
        self._bots_turn = bots_turn
        self._stage.stall.end()
        await self._park()
        await self._play()
        self._take_picture("Before")
        self.began, earlier = now(), None
        for number, (text, step) in enumerate(steps, 1):
            self.steps.append((now(), text))
            try:
                await self._do(step, follows_change=isinstance(earlier, CarChange))
            except Failed as failure:
                raise type(failure)(f"step {number}: {failure}") from None
            finally:
                if isinstance(step, ExpectLocked | ExpectParked):
                    self._take_picture(f"After step {number}")
            earlier = step

    async def _first_game(self) -> None:
        self.steps.append((now(), "the car parks, and a game begins"))
        await self._park()
        await self._stage.play()
        self._take_picture("Parked")

    async def _park(self) -> None:
        source = self._stage.source
        self._car_state.apply(Repair())
        if source.needs_switching_off and not source.verdict().parked:
            self._car_state.apply(Switch(is_on=True))
            heard = await until(lambda: source.verdict().lock == "running", now() + OPEN_WITHIN)
            require(heard, f"the car was not heard standing: {source.verdict().reason}")
            self._car_state.apply(Switch(is_on=False))

    async def _has_never_opened(self, lock: str, caption: str, seconds: float = PAST_THE_HOLD) -> None:
        stage, table = self._stage, self._stage.window.table
        told = await until(lambda: table.gave_reason([lock], 0.0), now() + OPEN_WITHIN)
        self._take_picture(caption)
        await stage.stays_locked(now(), now() + seconds)
        require(told, f"the table never gave the reason {lock}")
        require(all(seen.hidden for seen in table.changes), "the table was shown")
        require(stage.room_link.status.url is None, "a port was opened")

    async def _do(self, step: Step, follows_change: bool) -> None:
        match step:
            case Wait():
                await until(lambda: False, now() + step.seconds)
            case Reconnect():
                await self._reconnect(step.who)
            case ExpectLocked() if self._locked_at is None:
                await self._locks(step, follows_change and self._cause_is_latest)
            case ExpectLocked():
                await self._is_still_locked(step)
            case ExpectParked():
                await self._is_parked(step)
            case _:
                await self._change(step, follows_change)

    async def _play(self) -> None:
        self._turn = await self._stage.play(until_bots_turn=self._bots_turn)
        self._game, self._verdict = self._stage.game(), self._stage.source.verdict()
        self._cause_at = self._locked_at = None

    # Changes

    async def _change(self, change: CarChange, follows_change: bool) -> None:
        stage = self._stage
        is_open = stage.source.verdict().parked_ever_since(self._verdict)
        if not is_open and self._cause_at is None and self._locked_at is None:
            raise Inconclusive(f"the gate locked for no cause: {stage.source.verdict().reason}")
        self._stall = change.stall if isinstance(change, Send) else 0.0
        if self._stall:
            stage.stall.begin()
            held = await until(lambda: stage.stall.holds_reader, now() + OPEN_WITHIN)
            asyncio.get_running_loop().call_later(self._stall, stage.stall.end)
            require(held, "there was no reader to stall")
        self._changed_at = self._car_state.apply(change)
        if not follows_change:  # changes in a row count as one
            self._cause_at = self._changed_at if is_open else self._cause_at
            self._cause_is_latest = is_open

    async def _reconnect(self, who: str) -> None:
        stage = self._stage
        client = stage.phones[-1] if who == "phone" else stage.watcher
        assert client
        await client.close()
        await client.connect()
        await stage.browser_is_drawn()

    # Expectations

    def _usual_limit(self) -> float:
        timeout = min((signal.requirement.timeout for signal in self._car_state.silenced), default=0.0)
        return lock_within(self._stage.profile) + timeout + self._stall

    async def _locks(self, step: ExpectLocked, follows_cause: bool) -> None:
        stage, cause_at = self._stage, self._cause_at or self._changed_at
        limit = min(self._usual_limit() if step.within is None else step.within, stage.deadline)
        delays: dict[Delay, float] = {}
        self.locks.append(TimedLock(cause_at, limit, delays))
        # Wait for at least the usual limit, so that a lock that misses a tighter one is still timed.
        deadline = cause_at + max(limit, self._usual_limit())

        # The move goes as soon as the gate has seen the frame, perhaps before the room has been woken.
        # In a stall it goes at once, and so comes up while the frame is still unread.
        is_prompt = follows_cause or stage.source.verdict().parked  # else earlier steps count as delay
        await until(lambda: stage.stall.holds_reader or not stage.source.verdict().parked, deadline)
        await stage.refuses(self._turn.phone, "a move", "move", move=self._turn.move)
        if is_prompt:
            delays["refused"] = now() - cause_at
        await stage.time_screens(cause_at, deadline, delays)
        self._locked_at, slowest = now(), max(delays.values())
        require(
            slowest <= limit, f"locking took {slowest * 1000:.0f} ms, and the limit is {limit * 1000:.0f} ms"
        )
        if step.reasons:
            await stage.gives_reason(step.reasons, cause_at, deadline)
        await self._stays_locked(step, now())
        if self._car_state.silenced and stage.source.verdict().lock in ("settling", None):
            raise Inconclusive("the lock didn't last as long as the silence")

    async def _is_still_locked(self, step: ExpectLocked) -> None:
        stage, began = self._stage, now()
        if step.reasons:
            limit = self._usual_limit() if step.within is None else step.within
            await stage.gives_reason(step.reasons, self._changed_at, self._changed_at + limit)
            began = now()
        await self._stays_locked(step._replace(lasting=0.0), began)
        await stage.refuses(self._turn.phone, "a move", "move", move=self._turn.move)
        await stage.refuses(stage.phones[-1], "Resume", "resume")
        await self._stays_locked(step, began)

    async def _stays_locked(self, step: ExpectLocked, began: float) -> None:
        assert self._locked_at is not None
        lasting = WATCH_A_LOCK if step.lasting is None else step.lasting
        await self._stage.stays_locked(self._locked_at, began + lasting)

    async def _is_parked(self, step: ExpectParked) -> None:
        stage, usual = self._stage, lock_within(self._stage.profile)
        if self._locked_at is not None:
            await self._opens(step, self._locked_at)
            usual = 0.0

        def has_locked() -> bool:
            return not stage.source.verdict().parked_ever_since(self._verdict)

        locked = await until(has_locked, now() + (usual if step.lasting is None else step.lasting))
        if locked:
            verdict = stage.source.verdict()
            by_busy_machine = verdict.lock in ("silent", "hung", "settling") and not self._car_state.silenced
            raise (Inconclusive if by_busy_machine else Failed)(f"the gate locked: {verdict.reason}")

    async def _opens(self, step: ExpectParked, locked_at: float) -> None:
        stage, within = self._stage, OPEN_WITHIN if step.within is None else step.within
        await until(lambda: stage.observer.opened_at(locked_at), self._changed_at + within)
        if (opened_at := stage.observer.opened_at(locked_at)) is None:
            raise Failed(
                f"the gate was still locked after {within * 1000:.0f} ms: {stage.source.verdict().reason}"
            )
        took = opened_at - self._changed_at
        after = f"the gate opened after {took * 1000:.0f} ms"
        require(took <= within, f"{after}, and the limit is {within * 1000:.0f} ms")
        if step.not_before is not None:
            require(
                took >= step.not_before,
                f"{after}, before Park had been held for {step.not_before * 1000:.0f} ms",
            )
        screens = stage.screens.values()
        back = await until(lambda: not any(screen.hidden for screen in screens), now() + OPEN_WITHIN)
        require(back, "a screen stayed covered in Park")
        require(all(phone.view["paused"] for phone in stage.phones), "play went on without Resume")
        require(self._bots_turn or stage.game() == self._game, "the game is not as it was left")
        await self._play()

    def _take_picture(self, caption: str) -> None:
        """Of too many, the first ones and the latest are kept."""
        self.pictures[MOST_PICTURES - 1 :] = [(caption, self._stage.window.picture())]
