"""`candump -l` writes `(1.5) can0 372#00FF`; `candump -ta` prints `(1.5)  can0  372   [2]  00 FF`."""

import re
from datetime import UTC, datetime

from ..frame import ERROR_FLAG, CanFrame, error_frame
from .lines import LineFormat, Untimed, data_bytes, not_a, seconds


class Candump(LineFormat):
    _FRAME = re.compile(
        r"(?:\((?P<time>[^)]*)\)\s*+)?(?P<bus>\S++)\s++(?:[RT]X\s+\S\s+\S\s+)?(?P<id>[0-9A-F]{3}|[0-9A-F]{8})"
        r"(?:#(?:#[0-9A-F])?(?P<packed>\S*)(?:\s+[RT])?|\s+[\[{](?P<length>\d+)[\]}](?P<spaced>.*))",
        re.IGNORECASE,
    )
    # Home-made loggers copy the screen output, but leave out an id's leading zeros: `(1.5) RX0 FD [1] 00`.
    _UNPADDED = re.compile(
        r"\((?P<time>[^)]*)\)\s*+(?P<bus>\S++)\s++(?P<id>[0-9A-F]{1,2}|[1-9A-F][0-9A-F]{3,6})"
        r"\s++\[(?P<length>\d+)\](?P<spaced>.*)",
        re.IGNORECASE,
    )
    flawless = re.compile(
        r" *+\(((\d{1,20}\.\d)\d*+)\) ++"
        r"(\w++ ++(?:[0-9A-F]{3}|[0-9A-F]{8})(?:##[0-9A-F]|#| ++\[\d++\] ))"
        r"((?<! )[0-9A-F]*+|(?<= )(?: [0-9A-F]{2})*+)(?: [RT])?\n",
        re.ASCII,
    )

    def __init__(self) -> None:
        self._after_error = False
        self._pads = False  # if the file pads its ids, a short one has lost a digit

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._FRAME.fullmatch(line.strip()) or cls._UNPADDED.fullmatch(line.strip()))

    def parse(self, line: str) -> CanFrame | None:
        found = self._FRAME.fullmatch(line.strip())
        if found:
            self._pads = self._pads or found["id"][0] == "0"
        elif self._pads or not (found := self._UNPADDED.fullmatch(line.strip())):
            if self._after_error and line.startswith("\t"):  # `candump -e` explains an error frame
                return None
            raise ValueError("it is not a candump frame")
        if found["time"] is None:
            raise Untimed("record it again with candump -l or candump -ta")
        id, spaced = int(found["id"], 16), found["spaced"]
        packed = found["packed"] if spaced is None else None
        self._after_error = bool(id & ERROR_FLAG)
        if self._after_error:
            return error_frame(self._time(found["time"].strip()))
        if (packed or spaced or "").strip().lower().startswith("r"):
            return None
        if packed is None:
            data = data_bytes(spaced.split(), int(found["length"]))
        else:
            try:
                data = bytes.fromhex(packed.partition("_")[0].replace(".", ""))
            except ValueError:
                raise not_a("whole bytes in hex", packed) from None
        return CanFrame(self._time(found["time"].strip()), found["bus"], id, len(found["id"]) > 3, data)

    @staticmethod
    def _time(text: str) -> float:
        if ":" not in text:
            return seconds(text)
        try:  # `candump -tA`
            return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()
        except ValueError:
            raise not_a("a timestamp", text) from None
