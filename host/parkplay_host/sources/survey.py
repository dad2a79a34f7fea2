"""Finding out which built-in vehicles a device hears. It suggests, and never chooses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..common.clock import now
from ..common.errors import Failure
from .can.decoder import MOST_SAMPLES
from .frames import CanFrame, CanId, show_id
from .listening import Tap, recorded_frames
from .obd.dongle import Dongle, DongleFault
from .obd.elm327 import by_question
from .obd.ports import Port
from .opening import AdapterSettings
from .profiles.profile import Profile, built_in_profiles, lacking_signals

LISTEN_FOR = 2.5  # seconds: two periods of the slowest built-in signal


class Survey(NamedTuple):
    device: str  # in words
    vehicles: list[str]  # those whose signals are all there
    obstacles: dict[str, str]  # by vehicle: why this device can't be used for it
    # Of a bus or a recording:
    lacking: Mapping[str, Sequence[str]] = {}  # by vehicle, if only some of its signals are there: the others
    ids: Sequence[str] = ()


class NothingThere(Failure):
    """The port opens, but no dongle answers on it."""


def survey(signal: str, adapter: AdapterSettings, on_step: Callable[[], object] = lambda: None) -> Survey:
    """For obd:, can: or log:. A dongle sends read requests, so the car must be parked. Raises Failure."""
    scheme, _, rest = signal.partition(":")
    if scheme == "obd":
        return _ask_every_vehicle(Port(rest, adapter), on_step)
    if scheme == "log":
        return _look_at(recorded_frames(signal, adapter), "a recording")
    with Tap(signal, adapter) as tap:
        found = _look_at(tap.frames(lambda: tap.seconds > LISTEN_FOR), f"a CAN adapter ({tap.interface})")
        if not found.ids:
            raise tap.silence()
    return found


def _ask_every_vehicle(port: Port, on_step: Callable[[], object]) -> Survey:
    name, vehicles, obstacles = "", [], {}
    for vehicle, profile in built_in_profiles(polled=True).items():
        try:
            with Dongle(port, now) as dongle:  # anew, so that no setting of one car is left for the next
                name = dongle.name
                if _answers(dongle, profile):
                    vehicles.append(vehicle)
        except DongleFault as fault:
            kind, reason = fault.objection
            if kind != "unsupported":
                raise (NothingThere if kind == "hung" and not name else Failure)(reason) from None
            obstacles[vehicle] = reason
        on_step()
    return Survey(f"a dongle that calls itself {name}", vehicles, obstacles)


def _answers(dongle: Dongle, profile: Profile) -> bool:
    dongle.prepare(profile.signals)
    # Twice, since the first request may only wake the unit.
    return all(any(dongle.ask(each)[1].answers for _ in range(2)) for each in by_question(profile.signals))


def _look_at(frames: Iterable[CanFrame], device: str) -> Survey:
    """The longest frame of an id stands for all, since the gate reads any that covers its signal."""
    samples: dict[CanId, bytes] = {}
    for frame in frames:
        known = samples.get(key := (frame.id, frame.extended))
        if len(frame.data) > len(known) if known is not None else len(samples) < MOST_SAMPLES:
            samples[key] = frame.data
    lacking = lacking_signals(samples)
    vehicles = [vehicle for vehicle, absent in lacking.items() if not absent]
    partly = {vehicle: absent for vehicle, absent in lacking.items() if absent}
    return Survey(device, vehicles, {}, partly, [show_id(*key) for key in sorted(samples)])
