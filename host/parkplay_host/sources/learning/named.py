"""Candidates from the owner's DBC: each of its signals that the car was heard to send."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...common.errors import BadInput
from ..can.dbc import Dbc
from ..can.field import Field
from .bits import Bits
from .traces import Candidate, Trace

MOST_SIGNALS = 10_000  # in the messages that were heard; each takes a while to read
WIDEST = 32

_BOOKKEEPING = re.compile(r"checksum|chksum|crc|counter|alive", re.IGNORECASE)


class Names:
    def __init__(self, path: Path) -> None:
        """Raises BadInput."""
        self.path, self._dbc = path, Dbc(path)
        try:
            self._dbc.names(())
        except ValueError as mistake:
            raise BadInput(f"--dbc: {mistake}") from None

    def candidates(self, traces: Sequence[Trace]) -> Iterator[Candidate]:
        names = self._dbc.names({(trace.id, trace.extended) for trace in traces})
        if len(names) > MOST_SIGNALS:
            raise BadInput(f"{self.path}: it has more than {MOST_SIGNALS:,} signals in this car's frames")
        for name in names:
            if field := self._usable_field(name):
                own = (each for each in traces if (each.id, each.extended) == (field.id, field.extended))
                for trace in own:
                    if (
                        len(trace.frames[0]) >= field.codec.length
                        and (page := _page(trace, field)).is_regular
                    ):
                        yield Candidate(page, Bits.of(field.signal), name, field)

    def _usable_field(self, name: str) -> Field | None:
        try:
            field = self._dbc.field(name)
        except ValueError:  # real files have faults, and most are in signals that don't matter here
            return None
        signal = field.signal
        unfit = _BOOKKEEPING.search(name.partition(".")[2]) or signal.is_float or signal.length > WIDEST
        return None if unfit else field


def _page(trace: Trace, field: Field) -> Trace:
    """Only those frames in which the multiplexers select this signal."""
    if not field.selectors:
        return trace
    kept = [index for index, data in enumerate(trace.frames) if field.read(data) is not None]
    return replace(trace, times=[trace.times[i] for i in kept], frames=[trace.frames[i] for i in kept])
