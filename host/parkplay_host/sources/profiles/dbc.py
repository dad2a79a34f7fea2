"""Taking single signals from a DBC file.

cantools refuses many real files over lines that a profile doesn't use, so it is given one signal at a time.
"""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

import cantools
from cantools.database import Database, Message
from cantools.database.errors import UnsupportedDatabaseFormatError

from ...common.errors import BadInput
from ...common.user_files import MB, MOST_DIGITS, TOO_MANY_DIGITS, read_text, suggest_among_many
from ..frames import LARGEST_STANDARD_ID, CanId
from .signals import Field

LONGEST_FRAME = 64

# Each is far above real use.
LARGEST_DBC = 16 * MB
MOST_DEFINITIONS = 200_000
MOST_MULTIPLEXERS = 8  # above one signal
LONGEST_DEFINITION = 4096  # characters
LONGEST_VALUE_TABLE = 100_000  # characters

_ID_BITS = 0x1FFFFFFF
_LAYOUT = r'([^"\n]*)(?:"([^"\n]*)")?'
_BITS = re.compile(r"\s*\+?(\d+)\s*\|\s*\+?(\d+)\s*@")
_MARKER = re.compile(r"[Mm]?|(m\d+)+M?")  # none, a multiplexer, or the values of one that select this signal
_NAMED_VALUE = r'(-?\d+)\s*"([^"\n]*)"'


class _SignalLine(NamedTuple):
    multiplexing: str  # "M" selects, "m3" is selected by 3, and "m3M" is both
    layout_at: int


class _MessageLines(NamedTuple):
    id: int
    length: int
    signals: dict[str, _SignalLine]


class Dbc:
    def __init__(self, path: Path) -> None:
        self._index = _DbcIndex(path)
        self._name, self._messages = self._index.name, self._index.messages

    def names(self, ids: Container[CanId]) -> list[str]:
        """Each MESSAGE.SIGNAL in the frames with these (id, extended). Raises ValueError."""
        self._require_messages()
        messages = {name: lines for name, lines in self._messages.items() if _address(lines) in ids}
        return [f"{name}.{signal}" for name, lines in messages.items() for signal in lines.signals]

    def field(self, name: str) -> Field:
        """The signal MESSAGE.SIGNAL. Raises ValueError, with the nearest names."""
        self._require_messages()
        message_name, _, signal_name = (part.strip() for part in name.partition("."))
        message = self._messages.get(message_name)
        if message and signal_name in message.signals:
            if message_name in self._index.ambiguous:
                raise ValueError(f"{self._name} has several messages named {message_name}; rename one")
            return replace(self._field(message, signal_name, ()), dbc_name=f"{message_name}.{signal_name}")
        if message:
            hint = suggest_among_many(name, [f"{message_name}.{signal}" for signal in message.signals])
        else:
            known = [f"{each}.{signal}" for each, lines in self._messages.items() for signal in lines.signals]
            hint = suggest_among_many(name, [each for each in known if each.endswith(f".{name}")] or known)
        raise ValueError(f"{self._name} has no MESSAGE.SIGNAL named {name!r}; {hint}")

    def _require_messages(self) -> None:
        if not self._messages:
            raise ValueError(f"{self._name} is not a DBC file: it has no BO_ line")

    def _field(self, message: _MessageLines, name: str, selected: tuple[str, ...]) -> Field:
        line = message.signals[name]
        selectors = []
        if selection := self._selection(message, name):
            selector, spans = selection
            if selector not in message.signals or selector in selected:
                raise self._index.fault(line.layout_at, f"{name} has no multiplexer")
            if len(selected) == MOST_MULTIPLEXERS:
                cause = f"multiplexers are nested more than {MOST_MULTIPLEXERS} deep"
                raise self._index.fault(line.layout_at, cause)
            selectors.append((self._field(message, selector, (*selected, name)), spans))
        codec = self._codec(message, name)
        names = {} if selected else self._value_names(message, name)  # a multiplexer's are never shown
        length = min(message.length, LONGEST_FRAME)
        return Field(*_address(message), length, codec, names, tuple(selectors))

    def _selection(self, message: _MessageLines, name: str) -> tuple[str, tuple[range, ...]] | None:
        """The signal's multiplexer, and those of its values at which a frame holds the signal.

        Nothing is guessed here. At another value the same bits are another signal, which may look like Park.
        """
        marker, at = message.signals[name]
        if not _MARKER.fullmatch(marker):
            cause = f"{name} has the unknown multiplexer marker {marker}; write m and a value, such as m0"
            raise self._index.fault(at, cause)
        if found := self._index.statement("SG_MUL_VAL_", message.id, name, r"\s+(\w+)([^;\n]*)"):
            spans = re.findall(r"(\d+)\s*-\s*(\d+)", found[2])
            return found[1], tuple(range(int(low), int(high) + 1) for low, high in spans)
        if not (values := re.findall(r"\d+", marker)):
            return None
        selectors = [each for each, line in message.signals.items() if line.multiplexing in ("M", "m")]
        if len(selectors) > 1:
            raise self._index.fault(at, f"{name} has several multiplexers; say which in a SG_MUL_VAL_ line")
        return "".join(selectors), tuple(range(int(value), int(value) + 1) for value in values)

    def _codec(self, message: _MessageLines, name: str) -> Message:
        at = message.signals[name].layout_at
        layout, unit = cast(re.Match[str], self._index.match(_LAYOUT, at)).groups("")
        if not (bits := _BITS.match(layout)):
            raise self._index.fault(at, f"can't read the layout of {name}")
        if max(map(int, bits.groups())) > 8 * LONGEST_FRAME:  # cantools would make a list of every bit
            raise self._index.fault(at, f"{name} doesn't fit a frame of {LONGEST_FRAME} bytes")
        layout = re.sub(r"(?<!\d)\.(?=\d)", "0.", layout)
        text = f'VERSION ""\nBO_ 1 M: {LONGEST_FRAME} N\n SG_ S : {layout} "{unit}" N\n'
        if found := self._index.statement("SIG_VALTYPE_", message.id, name, r"\s*+:?\s*([12])"):
            text += f"SIG_VALTYPE_ 1 S : {found[1]};\n"
        try:
            signal = cast(Database, cantools.database.load_string(text, "dbc")).messages[0].signals[0]
        except (UnsupportedDatabaseFormatError, IndexError):
            raise self._index.fault(at, f"can't read the layout of {name}") from None
        first_bit = signal.start if signal.byte_order == "little_endian" else signal.start ^ 7
        return Message(1, "M", (first_bit + signal.length + 7) // 8, [signal])

    def _value_names(self, message: _MessageLines, name: str) -> dict[int, str]:
        table = rf"(?:\s*+{_NAMED_VALUE})*"
        if shared := self._index.statement("VAL_", message.id, name, r"\s+([A-Za-z_]\w*)\s*;"):
            found = self._index.statement("VAL_TABLE_", None, shared[1], table, LONGEST_VALUE_TABLE)
        else:
            found = self._index.statement("VAL_", message.id, name, table, LONGEST_VALUE_TABLE)
        return {int(raw): text.strip() for raw, text in re.findall(_NAMED_VALUE, found[0] if found else "")}


def _address(message: _MessageLines) -> CanId:
    """Its id, and whether that is extended. Some files leave the flag off an id that can only be."""
    return message.id & _ID_BITS, message.id > LARGEST_STANDARD_ID


# Finding the definitions

_KEYWORD = re.compile(r"\n[^\S\n]*+(BO_|SG_|VAL_|VAL_TABLE_|SG_MUL_VAL_|SIG_VALTYPE_)(?!\S)")
_NUMBER, _NAME, _GAP = r"(\d{1,20})", r"(\w{1,256})\b", r"[^\S\n]"
_MESSAGE = re.compile(rf"{_GAP}++{_NUMBER}{_GAP}++{_NAME}{_GAP}*+:{_GAP}*+{_NUMBER}")
_SIGNAL = re.compile(rf"{_GAP}++{_NAME}{_GAP}*+(\w{{0,256}}){_GAP}*+:?")
_SUBJECT = re.compile(rf"\s++(?:{_NUMBER}\s++)?{_NAME}")  # a message's id and its signal, or a table
_LONG_NUMBER = re.compile(rf"(?<!\d)\d{{{MOST_DIGITS + 1}}}")


class _DbcIndex:
    """Where each definition stands, as the count of characters before it. A damaged one is left out."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.messages: dict[str, _MessageLines] = {}
        self.ambiguous: set[str] = set()
        self._text = text = "\n" + read_text(path, LARGEST_DBC)  # a search for \n is far quicker than for ^
        self._statements: dict[tuple[str, str | None, str], int] = {}
        signals: dict[str, _SignalLine] = {}
        if next(islice(_KEYWORD.finditer(text), MOST_DEFINITIONS, None), None):
            raise BadInput(f"{path}: it has more than {MOST_DEFINITIONS:,} definitions")
        for keyword in _KEYWORD.finditer(text):
            if keyword[1] == "BO_":
                signals = {}  # even if the line is damaged: its signals must not join the message above
                if found := _MESSAGE.match(text, keyword.end()):
                    message = _MessageLines(int(found[1]), int(found[3]), signals)
                    if self.messages.setdefault(found[2], message).id != message.id:
                        self.ambiguous.add(found[2])
            elif keyword[1] == "SG_":
                if found := _SIGNAL.match(text, keyword.end()):
                    signals.setdefault(found[1], _SignalLine(found[2], found.end()))
            elif found := _SUBJECT.match(text, keyword.end()):
                self._statements.setdefault((keyword[1], found[1], found[2]), found.end())

    def statement(
        self, keyword: str, id: int | None, name: str, rest: str, longest: int = LONGEST_DEFINITION
    ) -> re.Match[str] | None:
        """Matches the pattern `rest` against what follows the name in, say, `VAL_ 256 Lever`."""
        at = self._statements.get((keyword, None if id is None else str(id), name))
        return None if at is None else self.match(rest, at, longest)

    def match(self, pattern: str, at: int, longest: int = LONGEST_DEFINITION) -> re.Match[str] | None:
        """Raises ValueError past a limit. Only definitions that a profile uses are held to these."""
        found = re.match(pattern, self._text[at : at + 2 * longest])
        if found and found.end() > longest:
            raise self.fault(at, f"the definition has more than {longest:,} characters")
        if found and _LONG_NUMBER.search(found[0]):
            raise self.fault(at, TOO_MANY_DIGITS)
        return found

    def fault(self, at: int, cause: str) -> ValueError:
        line = self._text.count("\n", 0, at)
        return ValueError(f"{self.name}, line {line}: {cause}")
