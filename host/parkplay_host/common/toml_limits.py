"""What a settings file or a profile may hold. Each is far above real use; docs/running.md lists them.

The checks raise ValueError, with the cause.
"""

import re

from .mistakes import Place, dotted_key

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
