"""What a scenario's steps have made the car say so far, and what they have made go wrong."""

from typing import cast

from ...common.clock import now
from ...sources.can.frame import CanFrame
from ...sources.can.signals import CanSignal
from ...sources.profile import Profile
from ..device import PretendDevice
from ..dongle import PretendDongle
from ..encoding import Values, carries, encode, shortened
from ..repeater import Repeater
from .faults import Fault
from .steps import Change, Repair, Send, Shorten, Silence


class Condition:
    """At first, the car is parked and nothing is wrong. It says so from the first `apply`."""

    def __init__(self, profile: Profile, car: Repeater | PretendDongle) -> None:
        self._profile, self._car = profile, car
        self._values: dict[str, float] = {}
        self._silent: list[CanSignal] = []
        self._short: list[CanSignal] = []
        self._fault: Fault | None = None

    @property
    def silenced(self) -> list[CanSignal]:
        """The signals that should time out."""
        signals = self._silent + self._short
        if self._fault and self._fault.is_silence:
            by_counter = "counter" in self._fault.needs
            signals += [signal for signal in self._profile.signals if signal.counter or not by_counter]
        return signals

    def apply(self, change: Change) -> float:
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
            case Silence():
                self._silent += change.signals
            case Shorten():
                self._short += change.signals
            case Repair():
                self._silent, self._short, self._fault = [], [], None
        if self._fault:  # nothing new gets through
            return now()
        at = car.send(self._frames(self._values))
        if isinstance(car, PretendDevice):
            car.plug_in()
        return at

    def _frames(self, values: Values) -> list[CanFrame]:
        """Signals that share a frame fall silent together."""
        frames = encode(self._profile, values)
        frames = [frame for frame in frames if not any(carries(frame, signal) for signal in self._silent)]
        return [shortened(frame, self._short) for frame in frames]
