"""The one clock that readings and deadlines are measured on."""

import time
from collections.abc import Callable

Clock = Callable[[], float]

# CLOCK_MONOTONIC stands still while the machine is suspended, which would keep an old reading fresh.
_THROUGH_SUSPEND: int | None = getattr(time, "CLOCK_BOOTTIME", None)


def now() -> float:
    return time.monotonic() if _THROUGH_SUSPEND is None else time.clock_gettime(_THROUGH_SUSPEND)
