"""One signal's place in a frame."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import cast

from cantools.database import Message, Signal

CLASSIC_FRAME = 8  # bytes; anything longer is CAN FD
REMEMBERED = 256  # different frames. A car says the same again and again, but for a counter and a checksum


@dataclass(frozen=True)
class Field:
    id: int
    extended: bool
    frame_length: int  # as the DBC declares it; real frames are often shorter
    codec: Message  # holds this signal alone, and ends with its last byte
    names: Mapping[int, str]
    selectors: tuple[tuple["Field", tuple[range, ...]], ...]  # multiplexers, with the values that select it
    dbc_name: str = ""  # MESSAGE.SIGNAL, if it comes from a DBC

    @cached_property
    def signal(self) -> Signal:
        return self.codec.signals[0]

    @property
    def raw_values(self) -> range:
        count = 1 << self.signal.length
        return range(-count // 2, count // 2) if self.signal.is_signed else range(count)

    @property
    def needs_can_fd(self) -> bool:
        return max(self.frame_length, self.codec.length) > CLASSIC_FRAME

    def read(self, data: bytes) -> float | None:
        """The raw value, or None if the frame doesn't carry it.

        A short frame is never filled up with zeros, since 0 means Park on some cars.
        """
        return self._remembered(data)

    def as_read(self, typed: float, called: str = "signal") -> int:
        """A raw value that a person typed, as `read` gives it. Raises ValueError if it doesn't fit."""
        possible, count = self.raw_values, 1 << self.signal.length
        if not (isinstance(typed, int) and possible.start <= typed < count):
            raise ValueError(
                f"{typed} doesn't fit the {called}, which holds {possible.start} to {possible[-1]}"
            )
        # People write a signed signal's all-ones as 4095, not as -1.
        return typed if typed in possible else typed - count

    def is_cut_off(self, data: bytes) -> bool:
        """Whether the frame is too short, and not just about another multiplexer value."""
        values = ((selector.read(data), spans) for selector, spans in self.selectors)
        return len(data) < self.codec.length and all(
            value is None or any(value in span for span in spans) for value, spans in values
        )

    def name_of(self, raw: float) -> str | None:
        return self.names.get(cast(int, raw))  # 3.0 finds 3

    def scaled(self, raw: float) -> float:
        return round(raw * self.signal.scale + self.signal.offset, 6) or 0.0  # 3 x 0.1 is 0.3, and never -0

    def in_range(self, value: float) -> bool:
        low, high = self.signal.minimum, self.signal.maximum
        return low is None or high is None or low >= high or low <= value <= high

    @cached_property
    def _remembered(self) -> Callable[[bytes], float | None]:
        return lru_cache(REMEMBERED)(self._decode)

    def _decode(self, data: bytes) -> float | None:
        if len(data) < self.codec.length:
            return None
        for selector, spans in self.selectors:
            value = selector.read(data)
            if value is None or not any(value in span for span in spans):
                return None
        decoded = self.codec.decode_simple(data, decode_choices=False, scaling=False)
        return cast(float, decoded[self.signal.name])
