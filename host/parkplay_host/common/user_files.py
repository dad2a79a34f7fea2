"""Reading text files as people really save them."""

import io
import math
import re
import stat
import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from . import toml_limits
from .errors import BadInput
from .mistakes import Place

KB, MB = 2**10, 2**20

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
    text = read_text(path, toml_limits.LARGEST_TOML)
    return _UP_TO_VALUE.sub(lambda start: start[0].replace("\xa0", " "), text)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_toml_text(path)
    try:
        toml_limits.check_keys(text)
        keys = _parse_toml(text)
        toml_limits.check_values(keys)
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
        raise ValueError(toml_limits.TOO_DEEP) from None
    except ValueError:  # Python itself refuses to read thousands of digits
        raise ValueError(toml_limits.TOO_MANY_DIGITS) from None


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
