"""The plain frames behind a --signal, for the commands that need no vehicle."""

from collections.abc import Iterator
from pathlib import Path

from ..common.errors import BadInput
from .by_name import AdapterSettings
from .can.frame import CanFrame
from .can.recording import Recording

FORMS = {"can": "can:INTERFACE:CHANNEL (an adapter)", "obd": "obd:PORT (a dongle)", "log": "log:FILE"}


def check_signal(signal: str | None, *schemes: str) -> str:
    """The signal, if it is whole and of one of these kinds. Raises BadInput."""
    scheme, _, rest = (signal or "").partition(":")
    if signal and scheme in schemes and (rest.partition(":")[2] if scheme == "can" else rest):
        return signal
    forms = " or ".join(FORMS[each] for each in schemes)
    if not signal:
        raise BadInput(f"say what to listen to with --signal: {forms}")
    dongle = " A dongle only answers questions, and hears no frames." * (scheme == "obd" and bool(rest))
    raise BadInput(f"--signal can't be {signal!r} here; choose {forms}.{dongle}")


def recorded_frames(signal: str, adapter: AdapterSettings) -> Iterator[CanFrame]:
    """The data frames of log:FILE."""
    recording = Recording(Path(signal.removeprefix("log:")).expanduser(), adapter)
    return (entry for entry in recording if isinstance(entry, CanFrame) and not entry.is_error)
