"""Reading users' files as people really save them, and putting their mistakes into words."""

import heapq
import io
import math
import re
import reprlib
import stat
import tomllib
from collections.abc import Callable, Iterable
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from parkplay_engine.for_host import suggest

from .errors import BadInput

if TYPE_CHECKING:  # replay reads files too, and starts sooner without pydantic
    from pydantic_core import ErrorDetails

KB, MB = 2**10, 2**20

Place = tuple[int | str, ...]  # the keys that lead to a value, with a number for each list on the way

# Pasting from a web page brings no-break spaces, which TOML doesn't take for spaces.
_UP_TO_VALUE = re.compile(r"^[\w \t\xa0.-]*(=[ \t\xa0]*)?", re.MULTILINE)


def encoding_of(content: bytes, otherwise: str) -> str:
    """UTF-8, or UTF-16 as Notepad writes it. Any bytes at all would pass for a code page, so none is tried.

    Offered CP1252 too, the library takes some sound UTF-8 for that, such as the password "CaféCafé".
    """
    from charset_normalizer import from_bytes  # slow to import, and a head unit may have no file to read

    found = from_bytes(content, cp_isolation=["utf_8", "utf_16"], threshold=math.inf).best()
    return found.encoding if found else otherwise


def show_size(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"


def read_bytes(path: Path, largest: int, *, plain_file: bool = False) -> bytes:
    """With `plain_file` a pipe is refused, since opening one can wait for ever."""
    try:
        if plain_file and not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"{path}: this is a folder, a pipe or a device; name a file")
        with path.open("rb") as file:
            content = file.read(largest + 1)  # a pipe or a device has no size to ask for
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(content) > largest:
        raise BadInput(f"{path}: the file is larger than {show_size(largest)}, the limit for its kind")
    return content


def read_text(path: Path, largest: int) -> str:
    """With any line ending read as \\n, and without a byte-order mark. `largest` is in bytes."""
    content = read_bytes(path, largest)
    text = io.TextIOWrapper(io.BytesIO(content), encoding_of(content, "cp1252"), errors="replace")
    return text.read().removeprefix("\ufeff")


def read_toml_text(path: Path) -> str:
    text = read_text(path, LARGEST_TOML)
    return _UP_TO_VALUE.sub(lambda start: start[0].replace("\xa0", " "), text)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_toml_text(path)
    try:
        check_keys(text)
        keys = _parse_toml(text)
        check_values(keys)
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    return keys


def line_of_key(path: Path, place: Place) -> int | None:
    """In a file that `read_toml` took. tomllib keeps no positions, so such keys are numbered first."""
    *tables, key = place
    spelled = re.compile(rf"""(?<![\w-]){key}(?=["']?[ \t]*=)""")
    lines = enumerate(read_toml_text(path).split("\n"), 1)
    table: Any = _parse_toml("\n".join(spelled.sub(f"{key}-{number}", line) for number, line in lines))
    numbered = (each for each in reduce(getitem, tables, table) if each.startswith(f"{key}-"))
    return next((int(each.rpartition("-")[2]) for each in numbered), None)


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{error}{_likely_fix(text, str(error))}") from None
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    except ValueError:  # Python itself refuses to read thousands of digits
        raise ValueError(TOO_MANY_DIGITS) from None


def _likely_fix(text: str, complaint: str) -> str:
    number = re.search(r"line (\d+), column \d+\)$", complaint)
    line = text.split("\n")[int(number[1]) - 1 if number else -1]
    if "\\" in line:
        return "; write a Windows path in single quotes, or with forward slashes"
    if re.search(r"=\s*(True|False|TRUE|FALSE|yes|no|on|off)\s*$", line):
        return "; write true or false, in lower case"
    if found := re.search(r"^[^=]*=\s*(#[0-9A-Fa-f]{3,8})\b", line):
        return f'; a # begins a comment, so put the color in quotes: "{found[1]}"'
    if "Invalid value" in complaint or re.search(r"=\s*\d\w*[A-Za-z]", line):
        return '; put text in straight quotes: "like this"'
    return ""


# What a settings file or a profile may hold. Each is far above real use.
# The checks raise ValueError, with the cause.

LARGEST_TOML = 128 * 1024  # bytes
DEEPEST = 16  # tables and lists within each other
MOST_DIGITS = 300  # any more, and a number no longer fits a float
LONGEST_TEXT = 4096  # characters in a key or a value; no path is longer

TOO_DEEP = f"tables and lists are nested more than {DEEPEST} deep"
TOO_MANY_DIGITS = f"a number has more than {MOST_DIGITS} digits"

# A key begins a line, or follows the [ of a header, or the { or comma of an inline table.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{DEEPEST}}}", re.MULTILINE)
_TOO_LARGE = 10**MOST_DIGITS


def check_keys(text: str) -> None:
    """Before parsing, since tomllib's time and memory grow with the square of a dotted key's length."""
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ValueError(f"line {line}: a dotted key has more than {DEEPEST} parts")


def check_values(value: object, place: Place = ()) -> None:
    match value:
        case _ if len(place) > DEEPEST:
            raise ValueError(f"{dotted_key(place[:1])}: {TOO_DEEP}")
        case dict():
            for key, item in value.items():
                if len(key) > LONGEST_TEXT:
                    raise ValueError(f"the key {key[:20]!r}... has more than {LONGEST_TEXT:,} characters")
                check_values(item, (*place, key))
        case list():
            for index, item in enumerate(value):
                check_values(item, (*place, index))
        case str() if len(value) > LONGEST_TEXT:
            raise ValueError(f"{dotted_key(place)}: the text has more than {LONGEST_TEXT:,} characters")
        case str() if "\0" in value:  # Python refuses a path that has one
            raise ValueError(f"{dotted_key(place)}: the text holds a null character")
        case int() if abs(value) >= _TOO_LARGE:
            raise ValueError(f"{dotted_key(place)}: {TOO_MANY_DIGITS}")


# Mistakes in a TOML file, put into words for whoever typed it

MOST_MISTAKES = 20  # that are explained; looking for the likely key takes a while
SHORTLIST = 100  # names that are compared closely with a mistyped one

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 100


class Wording(NamedTuple):
    """What one kind of file has to say for itself."""

    missing: str
    not_a_section: Callable[[Place], str]
    likely_key: Callable[[Place], str]  # for a key that is unknown


def dotted_key(place: Place) -> str:
    """Such as require[1].signal, with lists counted from 1."""
    return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in place)[1:]


def numbered(what: str, index: int, name: object) -> str:
    """Such as case 2 ('Cold start'), counted from 1. The name is as it was typed, so it may be none."""
    return f"{what} {index + 1}" + (f" ({_short.repr(name)})" if isinstance(name, str) and name else "")


def suggest_among_many(typed: str, valid: Iterable[str]) -> str:
    """For names from a user's file. Comparing is slow, so only those that share most with `typed` are."""
    typed = typed[:64].casefold()
    pieces = {typed[start : start + 3] for start in range(0, len(typed), 2)}
    names = dict.fromkeys(valid)
    shortlist = set(
        heapq.nlargest(SHORTLIST, names, key=lambda name: sum(map(name.casefold().__contains__, pieces)))
    )
    return suggest(typed, filter(shortlist.__contains__, names))


def list_mistakes(errors: "list[ErrorDetails]", name_of: Callable[[Place], str], wording: Wording) -> str:
    """A line for each key that is wrong. `name_of` says where the key stands."""
    by_name = list({name_of(error["loc"]): error for error in errors}.items())
    lines = [f"{name}: {_explain(error, wording)}" for name, error in by_name[:MOST_MISTAKES]]
    more = len(by_name) - len(lines)
    return "\n".join([*lines, f"and {more:,} more"] if more else lines)


def _explain(error: "ErrorDetails", wording: Wording) -> str:
    """What is wrong with a key, and how to mend it. A password is never repeated."""
    place = error["loc"]
    match error["type"]:
        case "extra_forbidden":
            return f"unknown key; {wording.likely_key(place)}"
        case "missing":
            return wording.missing
        case "model_type" | "list_type":
            return wording.not_a_section(place)
    fix = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return fix if "password" in place else f"can't be {_short.repr(error['input'])}; {fix}"
