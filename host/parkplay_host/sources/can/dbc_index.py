"""Where each definition stands in a DBC file. A damaged one is left out."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...common.errors import BadInput
from ...common.toml_limits import MOST_DIGITS, TOO_MANY_DIGITS
from ...common.user_files import MB, read_text

# docs/running.md lists these limits.
LARGEST_DBC = 16 * MB
MOST_DEFINITIONS = 200_000
LONGEST_DEFINITION = 4096  # characters

_KEYWORD = re.compile(r"\n[^\S\n]*+(BO_|SG_|VAL_|VAL_TABLE_|SG_MUL_VAL_|SIG_VALTYPE_)(?!\S)")
_NUMBER, _NAME, _GAP = r"(\d{1,20})", r"(\w{1,256})\b", r"[^\S\n]"
_MESSAGE = re.compile(rf"{_GAP}++{_NUMBER}{_GAP}++{_NAME}{_GAP}*+:{_GAP}*+{_NUMBER}")
_SIGNAL = re.compile(rf"{_GAP}++{_NAME}{_GAP}*+(\w{{0,256}}){_GAP}*+:?")
_SUBJECT = re.compile(rf"\s++(?:{_NUMBER}\s++)?{_NAME}")  # a message's id and its signal, or a table
_LONG_NUMBER = re.compile(rf"(?<!\d)\d{{{MOST_DIGITS + 1}}}")


class SignalLine(NamedTuple):
    multiplexing: str  # "M" selects, "m3" is selected by 3, and "m3M" is both
    layout_at: int


class MessageLines(NamedTuple):
    id: int
    length: int
    signals: dict[str, SignalLine]


class DbcIndex:
    """A place in the file is the count of characters before it."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.messages: dict[str, MessageLines] = {}
        self.ambiguous: set[str] = set()
        self._text = text = "\n" + read_text(path, LARGEST_DBC)  # a search for \n is far quicker than for ^
        self._statements: dict[tuple[str, str | None, str], int] = {}
        signals: dict[str, SignalLine] = {}
        if next(islice(_KEYWORD.finditer(text), MOST_DEFINITIONS, None), None):
            raise BadInput(f"{path}: it has more than {MOST_DEFINITIONS:,} definitions")
        for keyword in _KEYWORD.finditer(text):
            if keyword[1] == "BO_":
                signals = {}  # even if the line is damaged: its signals must not join the message above
                if found := _MESSAGE.match(text, keyword.end()):
                    message = MessageLines(int(found[1]), int(found[3]), signals)
                    if self.messages.setdefault(found[2], message).id != message.id:
                        self.ambiguous.add(found[2])
            elif keyword[1] == "SG_":
                if found := _SIGNAL.match(text, keyword.end()):
                    signals.setdefault(found[1], SignalLine(found[2], found.end()))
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
