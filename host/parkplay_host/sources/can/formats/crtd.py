"""The log of OVMS and of SavvyCAN: `1.5 1R11 372 00 FF`.

After the time come a bus, which may be left out, and R or T with the bits in the id, or C for a comment.
"""

import re

from ..frame import CanFrame, error_frame
from .lines import LineFormat, data_bytes, number, seconds


class Crtd(LineFormat):
    _START = re.compile(r"\s*\d+[.,]?\d*\s+\d?([RT](11|29)\s+[0-9A-Fa-f]+|CXX)(\s|$)")
    _LINE = re.compile(r"(\S++)\s++(\d?)(?:(C[A-Z]{2})(?:\s.*)?|[RT](11|29)\s++(\S++)(.*))")

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._START.match(line))

    def parse(self, line: str) -> CanFrame | None:
        found = self._LINE.fullmatch(line.strip())
        if not found:
            raise ValueError("it is not a whole CRTD frame")
        time, bus, comment, bits, id, data = found.groups()
        at = seconds(time)
        if comment:
            return error_frame(at) if comment == "CER" else None
        cells = data.split()
        return CanFrame(at, bus or "1", number(id, "an id"), bits == "29", data_bytes(cells, len(cells)))
