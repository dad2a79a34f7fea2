"""Setup's checks in the car: the owner moves the lever or switches off, and the real lock must follow."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from ..common.clock import now
from ..gate.gate import HOLD_SECONDS
from ..gate.verdict import Verdict
from ..settings import LONGEST_STAY
from ..sources.learning.marks import BRAKE, GEARS, PARK, RELEASED
from ..sources.opening import AdapterSettings, open_source
from ..sources.profiles.profile import load_profile
from ..sources.source import Source
from .steps import MoveLever, Notice, Steps

# Seconds
CONNECT_WITHIN = 30.0  # Bluetooth, and then a slow dongle's settings
FOLLOW_WITHIN = 6.0  # the slowest polling, a hold, and some to spare
SWITCH_WITHIN = 30.0  # a car's units go on answering for a while, and a dongle restarts as the engine cranks
STEADY_FOR = HOLD_SECONDS + 0.5  # long enough for a gate that is going to open
LOOK_EVERY = 0.02


class _Watch:
    """A source for one vehicle at a time, since a port can be open only once."""

    def __init__(self, signal: str, adapter: AdapterSettings, stay_minutes: float = 0) -> None:
        self.vehicle: str | None = None
        self._open = partial(open_source, signal, adapter=adapter, stay_minutes=stay_minutes)
        self._source: Source

    def of(self, vehicle: str) -> Source:
        if vehicle != self.vehicle:
            self.close()
            self._source, self.vehicle = self._open(vehicle), vehicle
            self._source.start()
            self._source.opened.wait(CONNECT_WITHIN)
        return self._source

    def close(self) -> None:
        if self.vehicle:
            self._source.stop()


def _lasting(problem: Callable[[], Notice | None], within: float) -> Notice | None:
    """Waits until nothing has been wrong for a while. If that takes too long, the last thing that was."""
    right_since = began = now()
    while now() - right_since < STEADY_FOR:
        if found := problem():
            right_since = now()
            if right_since - began > within:
                return found
        time.sleep(LOOK_EVERY)
    return None


def _why(verdict: Verdict, source: Source) -> dict[str, str]:
    return {"reason": verdict.reason.removesuffix("?"), "advice": source.advice() or ""}


# The lever


def follow_lever(signal: str, adapter: AdapterSettings, vehicles: Sequence[str]) -> Steps[str | None]:
    """The first of these whose lock follows. All have the same kind of lever, and the owner shifts once."""
    lever = load_profile(vehicles[0]).signals[0].name
    if has_gear := lever == "gear":
        yield Notice("foot_on_brake")
        moves = [MoveLever("shift", letter) for letter in (*GEARS, PARK)]
    else:
        yield Notice("foot_on_footbrake")
        apply = MoveLever("apply_brake", BRAKE)
        moves = [apply, MoveLever("release_brake", RELEASED), apply]
    with closing(_Watch(signal, adapter)) as watch:
        watch.of(vehicles[0])
        for move in moves:
            yield move
            is_parked, problems = move.position in (PARK, BRAKE), {}
            for vehicle in sorted(vehicles, key=lambda each: each != watch.vehicle):
                source = watch.of(vehicle)
                check = partial(_lever_problem, source, lever, move.position, since=now())
                if problem := _lasting(check, FOLLOW_WITHIN):
                    problems[vehicle] = problem
            if len(problems) == len(vehicles):
                yield problems[vehicles[0]]
                if not is_parked:
                    yield Notice("back_to_park" if has_gear else "back_to_brake")
                yield Notice("does_not_fit", {"vehicle": load_profile(vehicles[0]).name})
                return None
            vehicles = [vehicle for vehicle in vehicles if vehicle not in problems]
            yield Notice("parked" if is_parked else "locked")
    return vehicles[0]


def _lever_problem(source: Source, lever: str, position: str, since: float) -> Notice | None:
    """What is wrong just now, if anything. A lock counts only if it is the lever that causes it."""
    verdict, finding, is_parked = source.verdict(), source.findings()[lever], position in (PARK, BRAKE)
    if is_parked and not verdict.parked:
        return Notice("stays_locked", _why(verdict, source))
    if finding is None or finding.at < since:
        return Notice("lever_silent", {"lever": lever})
    if is_parked:
        return None
    if not finding.objection:
        return Notice("stays_parked")
    if verdict.lock not in ("gear", "brake") or finding.off:
        return Notice("other_reason", {"reason": verdict.reason})
    if lever == "gear" and finding.shown in GEARS and finding.shown != position:
        return Notice("other_gear", {"shown": finding.shown, "position": position})
    return None


# The ignition


def switch_off_and_on(signal: str, adapter: AdapterSettings, vehicle: str) -> Steps[bool]:
    """Whether the gate is open while the car is off, and notices when it is on again."""
    with closing(_Watch(signal, adapter, LONGEST_STAY)) as watch:
        source = watch.of(vehicle)
        is_on = partial(_on_problem, source)
        if _lasting(is_on, FOLLOW_WITHIN):
            yield MoveLever("switch_on", "on")
            if problem := _lasting(is_on, SWITCH_WITHIN):
                yield problem
                return False
        yield MoveLever("switch_off", "off")
        # Once the car has reacted, the gate has opened, or else it never will.
        _lasting(partial(_still_on, source), SWITCH_WITHIN)
        problem = _lasting(partial(_off_problem, source), within=0)
        yield problem or Notice("open_while_off")
        if problem:
            return False
        yield MoveLever("switch_on", "on")
        problem = _lasting(is_on, SWITCH_WITHIN)
        yield problem or Notice("back_on")
        return problem is None


def _is_on(source: Source, verdict: Verdict) -> bool:
    return verdict.lock == "running" if source.needs_switching_off else verdict.parked and not verdict.car_off


def _on_problem(source: Source) -> Notice | None:
    verdict = source.verdict()
    return None if _is_on(source, verdict) else Notice("not_back_on", _why(verdict, source))


def _still_on(source: Source) -> Notice | None:
    verdict = source.verdict()
    return Notice("still_on") if _is_on(source, verdict) or verdict.lock == "settling" else None


def _off_problem(source: Source) -> Notice | None:
    verdict = source.verdict()
    return None if verdict.staying else _still_on(source) or Notice("locks_when_off", _why(verdict, source))
