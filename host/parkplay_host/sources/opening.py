"""Opening the source that a --signal names."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.clock import Clock, now
from ..common.errors import BadInput
from .source import Simulation, Source

if TYPE_CHECKING:
    from .profiles.signals import CanSignal

CHOICES = (
    "sim:parked, sim:driving, can:INTERFACE:CHANNEL (such as can:socketcan:can0), "
    "obd:PORT (a dongle, such as obd:/dev/ttyUSB0 or obd:ble:ADDRESS) or log:FILE"
)

AdapterSettings = Mapping[str, str | int | float | bool]


def open_source(
    signal: str | None,
    vehicle: str | None = None,
    adapter: AdapterSettings | None = None,
    clock: Clock = now,
    *,
    stay_minutes: float = 0,
    idle_minutes: float = 0,
) -> Source:
    """The source, not yet started. `adapter` holds the settings of an adapter, a dongle or a recording.

    A parked car that is switched off counts as parked for `stay_minutes`. A dongle stops asking after
    `idle_minutes` without a person's input; 0 is never.
    """
    if not signal:
        raise BadInput(
            "no parked signal is set up. Run `parkplay setup` in the car, "
            f"or say where the signal comes from with --signal: {CHOICES}"
        )
    scheme, _, rest = signal.partition(":")
    if scheme == "sim" and rest in ("parked", "driving"):
        return Simulation(parked=rest == "parked")
    interface, _, channel = rest.partition(":")
    stay = stay_minutes * 60
    # The imports are here, since python-can and cantools take longer to import than all the rest.
    if scheme == "obd" and rest:
        from .obd.polling import LiveDongle
        from .obd.ports import Port

        port = Port(rest, adapter or {})
        return LiveDongle(_signals(vehicle, polled=True), port, clock, stay, idle_minutes * 60)
    if scheme == "can" and channel:
        from .can.live import LiveBus

        signals = _signals(vehicle, polled=False)
        return LiveBus(signals, interface, channel, adapter or {}, clock, stay)
    if scheme == "log" and rest:
        from .can.playback import Playback
        from .can.recording import Recording

        signals = _signals(vehicle, polled=False)
        return Playback(signals, Recording(Path(rest).expanduser(), adapter or {}), clock, stay)
    raise BadInput(f"--signal can't be {signal!r}; choose {CHOICES}")


def _signals(vehicle: str | None, *, polled: bool) -> tuple["CanSignal", ...]:
    from .profiles.profile import built_in_profiles, load_profile

    profile = load_profile(vehicle)
    if profile.polled != polled:
        own = "a dongle, with obd:PORT" if profile.polled else "a CAN adapter or a recording, not a dongle"
        fitting = ", ".join(built_in_profiles(polled=polled))
        raise BadInput(f"--vehicle {vehicle} is for {own}. With this signal, choose from {fitting}")
    return profile.signals
