"""The text logs of CAN tools: candump, ASC, TRC, BUSMASTER, CAN-Hacker and CRTD."""

import re
from datetime import UTC, datetime
from itertools import takewhile

from can.util import dlc2len

from ...frames import ERROR_FLAG, LARGEST_STANDARD_ID, LARGEST_STEP_BACK, CanFrame, error_frame
from .parsing import LineFormat, Untimed, data_bytes, not_a, number, seconds

_DAY = 24 * 60 * 60


class Candump(LineFormat):
    """`candump -l` writes `(1.5) can0 372#00FF`; `candump -ta` prints `(1.5)  can0  372   [2]  00 FF`.

    python-can reads only the first form, stops at a damaged line, and takes some cut ones for frames.
    """

    _USUAL = re.compile(
        r"\((\d{1,20}\.\d++)\) (\w++) ([0-7][0-9A-F]{2})#((?:[0-9A-F]{2})*+)(?: [RT])?\n", re.ASCII
    )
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

    def __init__(self) -> None:
        self._after_error = False
        self._pads = False  # if the file pads its ids, a short one has lost a digit

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._FRAME.fullmatch(line.strip()) or cls._UNPADDED.fullmatch(line.strip()))

    def parse_usual(self, line: str) -> CanFrame | None:
        if not (found := self._USUAL.fullmatch(line)):
            return None
        time, bus, digits, packed = found.groups()
        self._pads, self._after_error = self._pads or digits[0] == "0", False
        return CanFrame(float(time), bus, int(digits, 16), False, bytes.fromhex(packed))

    def parse(self, line: str) -> CanFrame | None:
        if found := self._FRAME.fullmatch(line.strip()):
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


class Asc(LineFormat):
    """Vector's text log: `1.5 2 1D2 Rx d 2 00 FF`. python-can drops a damaged line in silence."""

    _HEADER = re.compile(r"date\s|(no )?internal event|(begin|end) triggerblock", re.IGNORECASE)
    _BASE = re.compile(r"base\s+(hex|dec)(\s+timestamps\s+relative)?", re.IGNORECASE)
    _FRAME = re.compile(r"[\d.]+\s+(\d+\s+\w+|CANFD\s+\d+)\s+[RT]x\s")
    _ID_AT_END = re.compile(r"(?:^| )ID ?= ?(\d{1,10})([xX]?)$")

    def __init__(self) -> None:
        self._base = 16
        self._relative = False  # each time counts from the line before
        self._at = 0.0

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._BASE.match(line.strip()) or cls._FRAME.match(line.strip()))

    def parse(self, line: str) -> CanFrame | None:
        line = line.strip()
        if base := self._BASE.match(line):
            self._base, self._relative = 16 if base[1].lower() == "hex" else 10, bool(base[2])
        if base or self._HEADER.match(line):
            return None
        time, *cells = line.split()
        self._at = seconds(time) + (self._at if self._relative else 0)
        match cells:
            case ["CANFD", _, _, "ErrorFrame", *_] | [_, "ErrorFrame", *_]:
                return error_frame(self._at)
            case [_, _, "Rx" | "Tx", "r", *_] | [_, _, "TxRq", *_]:
                return None
            case ["CANFD", "Start", "of", "measurement"]:
                return None
            case ["CANFD", bus, "Rx" | "Tx", id, *rest] if len(rest) >= 5:
                _, _, _, length, *data = rest if rest[0].isdigit() else rest[1:]  # after the message's name
                return self._frame(bus, id, number(length, "a length", 10), data)
            case [bus, id, "Rx" | "Tx", "d", length, *data] if bus.isdigit():
                return self._frame(bus, id, min(8, number(length, "a length", self._base)), data)
            case [first, *rest] if first != "CANFD" and not first.isdigit() and rest[2:3] != ["d"]:
                return None  # a status, a variable, another kind of bus
            case [_, "J1939TP", *_]:
                return None  # it sums up frames that have lines of their own
            case [_, event, *_] if event.endswith(("Frame", ":")):
                return None  # OverloadFrame, Statistic:
        raise ValueError("it is not a whole ASC frame")

    def _frame(self, bus: str, id: str, length: int, data: list[str]) -> CanFrame:
        content = data_bytes(data, length, self._base)
        # A message's name may stand for its id. It can look like hex, as EEC1 does, but begins with no digit.
        if not id[0].isdigit() and (given := self._ID_AT_END.search(" ".join(data[length:]))):
            return CanFrame(self._at, bus, int(given[1]), bool(given[2]), content)
        if not re.fullmatch("[0-9A-Fa-fxX]+", id):
            raise not_a("an id, and the line doesn't end in one, such as ID = 882", id)
        return CanFrame(self._at, bus, number(id.rstrip("xX"), "an id", self._base), id[-1] in "xX", content)


class Trc(LineFormat):
    """PEAK's trace. Its header gives the columns, or a version that implies them.

    python-can drops a damaged line, and error frames, with no sign to its caller.
    """

    # Number, Offset, Bus, Type, Id, direction, Reserved, length or Length code; the data follows.
    _COLUMNS = {"1.0": "NOIl", "1.1": "NOTIl", "1.2": "NOBTIl", "1.3": "NOBTIRl", "2.0": "NOTIdl"}  # noqa: RUF012
    _USUAL_CELLS = {  # noqa: RUF012
        "O": r"(?P<time>\d{1,20}(?:\.\d++)?)",
        "B": r"(?P<bus>\d++)",
        "T": "(?:[RT]x|DT)",
        "I": "(?P<id>[0-9A-F]{4}|[01][0-9A-F]{7})",
        "l": "(?P<length>[0-8])",
        "L": "(?P<length>[0-8])",
    }
    _DATA = ("Rx", "Tx", "DT", "FD", "FB", "FE", "BI")
    _OTHER = ("Warng", "RR", "ST", "EC", "EV")

    def __init__(self) -> None:
        self._use_columns(self._COLUMNS["1.0"])

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(re.match(r"\s*(;\$FILEVERSION|\d+\)\s+[\d.]+\s)", line))

    def parse_usual(self, line: str) -> CanFrame | None:
        if self._usual and (usual := self._usual.fullmatch(line)):
            time, id, count, data = usual.group("time", "id", "length", "data")
            if len(data) == 3 * int(count) - 1:
                bus = usual["bus"] if "B" in self._columns else "1"
                return CanFrame(float(time) / 1000, bus, int(id, 16), len(id) > 4, bytes.fromhex(data))
        return None

    def parse(self, line: str) -> CanFrame | None:
        key, _, value = line.strip().partition("=")
        if key == ";$FILEVERSION":
            self._use_columns(self._COLUMNS.get(value, "NOTBIdRL"))
        elif key == ";$COLUMNS":
            self._use_columns(value.replace(",", "").removesuffix("D"))
        if key.startswith(";"):
            return None
        cells = line.split()
        row, data = dict(zip(self._columns, cells, strict=False)), cells[len(self._columns) :]
        if row.get("T") in ("Error", "ER") or data[:1] == ["ERROR"]:
            return error_frame(seconds(row.get("O", ""), 1000))
        if row.get("T") in self._OTHER or row.get("I") == "FFFFFFFF" or data[:1] == ["RTR"]:
            return None
        if len(row) < len(self._columns) or row.get("T", "Rx") not in self._DATA:
            raise ValueError("it is not a whole TRC frame")
        length = number(row.get("l") or row.get("L", ""), "a length", 10)
        if "l" not in row:
            length = min(8, length) if row.get("T") == "DT" else dlc2len(length)
        at, id = seconds(row.get("O", ""), 1000), row.get("I", "")
        return CanFrame(at, row.get("B", "1"), number(id, "an id"), len(id) > 4, data_bytes(data, length))

    def _use_columns(self, columns: str) -> None:
        self._columns, self._usual = columns, None
        if re.fullmatch("N?O(BT|T?B?)Id?R?[lL]", columns):  # as PEAK orders them
            cells = " ++".join(self._USUAL_CELLS.get(column, r"[\w)-]++") for column in columns)
            self._usual = re.compile(
                rf" *+{cells} ++(?P<data>[0-9A-F]{{2}}(?: [0-9A-F]{{2}})*+) *+\n", re.ASCII
            )


class _WrappingClock:
    """Times from a clock that starts again at zero, as at midnight."""

    def __init__(self, period: float, least_fall: float) -> None:
        """A time that falls by no more than `least_fall` is left as a step back."""
        self._period, self._least_fall = period, least_fall
        self._last = self._passed = 0.0

    def unwrap(self, shown: float) -> float:
        if max(shown, self._last) < self._period:  # some tools write the same format, but count on
            if self._last - shown > self._least_fall:
                self._passed += self._period
            elif self._passed and shown - self._last > self._period - LARGEST_STEP_BACK:
                self._passed -= self._period  # a frame of another bus, from just before the clock wrapped
        self._last = shown
        return self._passed + shown


class Busmaster(LineFormat):
    """BUSMASTER's log: `17:27:45:5320 Rx 1 0x372 s 2 00 FF`, below a header that says how to read it."""

    # Without the header, only the 0x shows that the numbers are hex.
    _START = re.compile(r"\s*(\*\*\*(BUSMASTER|(HEX|DEC)\*\*\*)|(\d+:){3}\d+\s+[RT]x\s+\d+\s+0x)")
    _TIME = re.compile(r"(\d{1,4}):(\d\d?):(\d\d?):(\d{1,6})")

    def __init__(self) -> None:
        self._base = 16
        self._relative = False  # each time counts from the line before
        self._clock = _WrappingClock(_DAY, least_fall=_DAY / 2)
        self._at = 0.0

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._START.match(line))

    def parse(self, line: str) -> CanFrame | None:
        if line.lstrip().startswith("***"):
            self._read_header(line.strip().strip("*"))
            return None
        time, *cells = line.split()
        self._at = self._at + self._time(time) if self._relative else self._clock.unwrap(self._time(time))
        match cells:
            case _ if "ERR" in cells[:4]:
                return error_frame(self._at)
            case ["Rx" | "Tx", _, _, "sr" | "xr", *_]:
                return None
            case ["Rx" | "Tx", bus, id, "s" | "x" | "s-fd" | "x-fd" as kind, length, *data]:
                content = data_bytes(data, number(length, "a length", 10), self._base)
                return CanFrame(self._at, bus, number(id, "an id", self._base), kind[0] == "x", content)
        raise ValueError("it is not a whole BUSMASTER frame")

    def _read_header(self, text: str) -> None:
        if text in ("HEX", "DEC"):
            self._base = 16 if text == "HEX" else 10
        elif text.endswith(" MODE"):
            self._relative = text == "RELATIVE MODE"
        elif text == "[START LOGGING SESSION]" and self._relative:
            raise ValueError("logging began again, and relative times don't show how long it had stopped")

    def _time(self, text: str) -> float:
        found = self._TIME.fullmatch(text)
        if not found:
            raise not_a("a timestamp", text)
        hours, minutes, whole, fraction = map(int, found.groups())
        # BUSMASTER writes four digits. SavvyCAN writes milliseconds, in old versions without leading zeros.
        per_second: int = 10 ** max(3, len(found[4]))
        return hours * 3600 + minutes * 60 + whole + fraction / per_second


class CanHacker(LineFormat):
    """Time, channel, flags, id, length, data, checksum and text: `15,316000 1 0004 372 2 00 FF 00000000`.

    CAN-Hacker's two traces share PEAK's suffix .trc and nothing else. Their seconds wrap at 60.
    """

    _EXTENDED, _REMOTE = 1, 2  # flags
    _START = re.compile(r"\s*(@ TEXT @|\d+,\d+\t\d+\t([0-9A-Fa-f]{4}){1,2}\t[0-9A-Fa-f]+\t\d+\t)")

    def __init__(self) -> None:
        self._clock = _WrappingClock(60, least_fall=LARGEST_STEP_BACK)

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._START.match(line))

    def parse(self, line: str) -> CanFrame | None:
        if line.lstrip().startswith(("@ TEXT @", "---")):  # the header, or a mark that the owner set
            return None
        cells = line.split()
        if len(cells) < 5:
            raise ValueError("it is not a whole CAN-Hacker frame")
        time, bus, flag_digits, id_digits, length, *rest = cells
        at, flags, id = seconds(time), number(flag_digits, "a set of flags"), number(id_digits, "an id")
        if flags & self._REMOTE:
            return None
        data = list(takewhile(lambda cell: len(cell) <= 2, rest))  # up to the checksum
        # A CAN FD frame's length may be given as its code.
        coded = len(data) > 8 and dlc2len(number(length, "a length", 10 if length.isdigit() else 16))
        content = data_bytes(data, len(data) if coded == len(data) else number(length, "a length", 10))
        extended = bool(flags & self._EXTENDED) or id > LARGEST_STANDARD_ID
        return CanFrame(self._clock.unwrap(at), bus, id, extended, content)


class OldCanHacker(LineFormat):
    """`18,876 372      2 00 FF`, below the heading `Time ID DLC Data Comment`."""

    _HEADING = re.compile(r"\s*Time\s+ID\s+DLC\s+Data(\s+Comment)?\s*$", re.IGNORECASE)
    _FRAME = re.compile(r"\s*[0-5]\d[.,]\d{3} ([0-9A-F]{3} {6}|[0-9A-F]{8} )[1-8] [0-9A-F]{2}\s")

    def __init__(self) -> None:
        self._clock = _WrappingClock(60, least_fall=LARGEST_STEP_BACK)

    @classmethod
    def recognizes(cls, line: str) -> bool:
        return bool(cls._HEADING.match(line) or cls._FRAME.match(line))

    def parse(self, line: str) -> CanFrame | None:
        if self._HEADING.match(line):
            return None
        if re.match(r"\s*([0-9A-F]{3}|[0-9A-F]{8})\s+\d\s", line):
            raise Untimed("record it again with timestamps switched on in CAN-Hacker's settings")
        match line.split():
            case [_, _, _, remote, *_] if remote.upper() in ("RTR", "REMOTE"):
                return None
            case [time, id_digits, length, *data]:
                at, id = seconds(time), number(id_digits, "an id")
                content = data_bytes(data, number(length, "a length", 10))
                return CanFrame(self._clock.unwrap(at), "1", id, len(id_digits) > 3, content)
        raise ValueError("it is not a whole CAN-Hacker frame")


class Crtd(LineFormat):
    """The log of OVMS and of SavvyCAN: `1.5 1R11 372 00 FF`.

    After the time come a bus, which may be left out, and R or T with the bits in the id, or C for a comment.
    """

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
