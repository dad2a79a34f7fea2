"""A pretend gear lever, which only the head unit's own keys can shift."""

from ..gate.verdict import Verdict
from .source import Source


class Simulation(Source):
    kind = "sim"
    simulated = True
    can_shift = True

    def __init__(self, parked: bool) -> None:
        super().__init__()
        self._parked = parked
        self._drives = 0

    def verdict(self) -> Verdict:
        if self._parked:
            return Verdict(None, "simulated: in Park", since=self._drives)
        return Verdict("gear", "simulated: the gear is Drive, not Park")

    def shift(self, parked: bool) -> None:
        self._parked = parked
        self._drives += not parked
        self.on_change()
