"""When to leave the car alone. Being asked keeps it awake, drains its battery and may set off its alarm."""

from collections import deque

from ...common.clock import Clock

# Volts. Switching on lifts a battery from about 12.5 to about 14. One that recovers from a load creeps up
# by less than this in a minute.
RISE = 0.5
READINGS_KEPT = 60  # one a second


class Rest:
    """`idle_after` is in seconds, and 0 means never."""

    def __init__(self, idle_after: float, clock: Clock) -> None:
        self._idle_after, self._clock = idle_after, clock
        self._woken_at = clock()
        self._voltages: deque[float] = deque(maxlen=READINGS_KEPT)

    @property
    def due(self) -> bool:
        return 0 < self._idle_after <= self._clock() - self._woken_at

    def wake(self) -> None:
        """Safe on any thread."""
        self._woken_at = self._clock()
        self._voltages = deque(maxlen=READINGS_KEPT)

    def note_voltage(self, volts: float | None) -> None:
        """The readings outlast a lost connection, as a dongle may restart when the engine cranks."""
        if volts is not None:
            (voltages := self._voltages).append(volts)
            if round(volts - min(voltages), 2) >= RISE:
                self.wake()
