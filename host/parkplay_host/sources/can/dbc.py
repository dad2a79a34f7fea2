"""Taking single signals from a DBC file.

cantools refuses many real files over lines that a profile doesn't use, so it gets only the rest.
"""

import re
from pathlib import Path
from typing import NamedTuple, cast

import cantools
from cantools.database import Database, Message
from cantools.database.errors import UnsupportedDatabaseFormatError

from parkplay_engine.for_host import suggest

from ...common.user_files import read_text
from .field import Field

ID_BITS = 0x1FFFFFFF
LARGEST_STANDARD_ID = 0x7FF
LONGEST_FRAME = 64

_MESSAGE = re.compile(r"\s*BO_\s+(\d+)\s+(\w+)\s*:\s*(\d+)")
_SIGNAL = re.compile(r"\s*SG_\s+(\w+)\s*(\w*)\s*:?(.*)")
_LAYOUT = re.compile(r'([^"]*)(?:"([^"]*)")?')
_NAMED_VALUE = r'(-?\d+)\s*"([^"\n]*)"'


class _SignalLine(NamedTuple):
    number: int
    multiplexing: str  # "M" selects, "m3" is selected by 3, and "m3M" is both
    layout: str


class _MessageLines(NamedTuple):
    id: int
    length: int
    signals: dict[str, _SignalLine]


class Dbc:
    def __init__(self, path: Path) -> None:
        self._name = path.name
        self._text = read_text(path)
        self._messages: dict[str, _MessageLines] = {}
        self._ambiguous: set[str] = set()
        signals: dict[str, _SignalLine] = {}
        for number, line in enumerate(self._text.split("\n"), 1):
            if line.split()[:1] == ["BO_"]:
                signals = {}  # even if the line is damaged: its signals must not join the message above
            if found := _MESSAGE.match(line):
                message = _MessageLines(int(found[1]), int(found[3]), signals)
                if self._messages.setdefault(found[2], message).id != message.id:
                    self._ambiguous.add(found[2])
            elif found := _SIGNAL.match(line):
                signals.setdefault(found[1], _SignalLine(number, found[2], found[3]))

    def field(self, name: str) -> Field:
        """The signal MESSAGE.SIGNAL. Raises ValueError, with the nearest names."""
        if not self._messages:
            raise ValueError(f"{self._name} is not a DBC file: it has no BO_ line")
        message_name, _, signal_name = (part.strip() for part in name.partition("."))
        message = self._messages.get(message_name)
        if message and signal_name in message.signals:
            if message_name in self._ambiguous:
                raise ValueError(f"{self._name} has several messages named {message_name}; rename one")
            return self._field(message, signal_name, ())
        if message:
            hint = suggest(name, (f"{message_name}.{signal}" for signal in message.signals))
        else:
            known = [f"{each}.{signal}" for each, lines in self._messages.items() for signal in lines.signals]
            hint = suggest(name, [each for each in known if each.endswith(f".{name}")] or known)
        raise ValueError(f"{self._name} has no MESSAGE.SIGNAL named {name!r}; {hint}")

    def _field(self, message: _MessageLines, name: str, selected: tuple[str, ...]) -> Field:
        line = message.signals[name]
        selectors = []
        if line.multiplexing.startswith("m") and line.multiplexing != "m":
            selector, spans = self._selector(message, name)
            if selector not in message.signals or selector in selected:
                raise ValueError(f"{self._name}, line {line.number}: {name} has no multiplexer")
            selectors.append((self._field(message, selector, (*selected, name)), spans))
        codec = self._codec(message, name)
        # Some files leave the flag off an id that can only be extended.
        extended = message.id > LARGEST_STANDARD_ID
        names = self._value_names(message, name)
        return Field(message.id & ID_BITS, extended, message.length, codec, names, tuple(selectors))

    def _selector(self, message: _MessageLines, name: str) -> tuple[str, tuple[range, ...]]:
        if found := self._statement(rf"SG_MUL_VAL_\s+{message.id}\s+{name}\s+(\w+)([^;\n]*)"):
            spans = re.findall(r"(\d+)\s*-\s*(\d+)", found[2])
            return found[1], tuple(range(int(low), int(high) + 1) for low, high in spans)
        values = re.findall(r"\d+", message.signals[name].multiplexing)
        selectors = (each for each, line in message.signals.items() if line.multiplexing in ("M", "m"))
        return next(selectors, ""), tuple(range(int(value), int(value) + 1) for value in values)

    def _codec(self, message: _MessageLines, name: str) -> Message:
        line = message.signals[name]
        layout, unit = cast(re.Match[str], _LAYOUT.match(line.layout)).groups("")
        layout = re.sub(r"(?<!\d)\.(?=\d)", "0.", layout)
        text = f'VERSION ""\nBO_ 1 M: {LONGEST_FRAME} N\n SG_ S : {layout} "{unit}" N\n'
        if found := self._statement(rf"SIG_VALTYPE_\s+{message.id}\s+{name}\b\s*:?\s*([12])"):
            text += f"SIG_VALTYPE_ 1 S : {found[1]};\n"
        try:
            signal = cast(Database, cantools.database.load_string(text, "dbc")).messages[0].signals[0]
        except (UnsupportedDatabaseFormatError, IndexError):
            raise ValueError(f"{self._name}, line {line.number}: can't read the layout of {name}") from None
        first_bit = signal.start if signal.byte_order == "little_endian" else signal.start ^ 7
        return Message(1, "M", (first_bit + signal.length + 7) // 8, [signal])

    def _value_names(self, message: _MessageLines, name: str) -> dict[int, str]:
        start = rf"VAL_\s+{message.id}\s+{name}"
        if shared := self._statement(rf"{start}\s+([A-Za-z_]\w*)\s*;"):
            start = rf"VAL_TABLE_\s+{shared[1]}"
        found = self._statement(rf"{start}\s((?:\s*{_NAMED_VALUE})*)")
        return {int(raw): text.strip() for raw, text in re.findall(_NAMED_VALUE, found[1] if found else "")}

    def _statement(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"^[ \t]*{pattern}", self._text, re.MULTILINE)
