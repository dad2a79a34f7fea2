"""Runs of bits in a frame, numbered as in a DBC: 0 is the lowest bit of the first byte."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from cantools.database import Signal


@dataclass(frozen=True)
class Bits:
    lowest: int
    width: int = 1
    big_endian: bool = False  # past the top of a byte it goes on in the byte before, not in the one after

    @classmethod
    def of(cls, signal: Signal) -> "Bits":
        if signal.byte_order == "little_endian":
            return cls(signal.start, signal.length)
        return cls(((signal.start ^ 7) + signal.length - 1) ^ 7, signal.length, True)

    def number(self, index: int) -> int:
        """The frame's number for the bit that is `index` places above the lowest. It may lie outside."""
        return ((self.lowest ^ 7) - index) ^ 7 if self.big_endian else self.lowest + index

    @property
    def above(self) -> int:
        return self.number(self.width)

    @cached_property
    def mask(self) -> int:
        return sum(1 << self.number(index) for index in range(self.width))

    @cached_property
    def span(self) -> "slice[int, int, None]":
        """The bytes that it touches."""
        first, last = sorted((self.lowest // 8, self.number(self.width - 1) // 8))
        return slice(first, last + 1)

    @property
    def layout(self) -> str:
        """As a DBC writes it, which names the highest bit of a big-endian number."""
        if self.big_endian and self.span.stop - self.span.start > 1:
            return f"{self.number(self.width - 1)}|{self.width}@0"
        return f"{self.lowest}|{self.width}@1"

    def read(self, data: bytes) -> int:
        number = int.from_bytes(data[self.span], "big" if self.big_endian else "little")
        return number >> self.lowest % 8 & (1 << self.width) - 1

    def grown_up(self) -> "Bits":
        return replace(self, width=self.width + 1)

    def grown_down(self) -> "Bits":
        return replace(self, lowest=self.number(-1), width=self.width + 1)


def has(mask: int, bit: int) -> bool:
    return bit >= 0 and bool(mask >> bit & 1)


def each_bit(mask: int) -> Iterator[int]:
    return (bit for bit in range(mask.bit_length()) if has(mask, bit))


def differing(frames: Iterable[bytes]) -> int:
    """A mask of the bits that aren't the same in all of these."""
    in_any, in_all = 0, -1
    for data in set(frames):
        number = int.from_bytes(data, "little")
        in_any, in_all = in_any | number, in_all & number
    return in_any & ~in_all
