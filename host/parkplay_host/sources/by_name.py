"""Opening the source that a --signal names."""

from collections.abc import Mapping
from pathlib import Path

from ..common.clock import Clock, now
from ..common.errors import BadInput
from .simulation import Simulation
from .source import Source

CHOICES = "sim:parked, sim:driving, can:INTERFACE:CHANNEL (such as can:socketcan:can0) or log:FILE"


def open_source(
    signal: str | None,
    vehicle: str | None = None,
    adapter: Mapping[str, str | int | float | bool] | None = None,
    clock: Clock = now,
) -> Source:
    """The source, not yet started. `adapter` holds python-can's settings."""
    if not signal:
        raise BadInput(f"say where the parked signal comes from with --signal: {CHOICES}")
    scheme, _, rest = signal.partition(":")
    if scheme == "sim" and rest in ("parked", "driving"):
        return Simulation(parked=rest == "parked")
    interface, _, channel = rest.partition(":")
    if scheme == "can" and channel:
        # Imported here, since python-can and cantools take longer to import than all the rest.
        from .can.live import LiveBus
        from .profile import load_profile

        return LiveBus(load_profile(vehicle).signals, interface, channel, adapter or {}, clock)
    if scheme == "log" and rest:
        from .can.playback import Playback
        from .can.recording import Recording
        from .profile import load_profile

        return Playback(load_profile(vehicle).signals, Recording(Path(rest).expanduser()), clock)
    raise BadInput(f"--signal can't be {signal!r}; choose {CHOICES}")
