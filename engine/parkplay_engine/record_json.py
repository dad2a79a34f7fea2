"""JSON as people type it: keys and words in any case, and errors that say where."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .suggestions import did_you_mean

T = TypeVar("T")

# Far above any real record, which has under 20 lists and objects, and a seed of under 40 digits.
MOST_BRACKETS = 500
MOST_DIGITS = 300

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class BadRecord(ValueError):
    """A malformed or impossible record. The message gives the place, then the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except BadRecord:
        raise
    except ValueError as error:
        raise BadRecord(f"{place}: {error}") from None


class _Pairs(dict[str, Any]):
    """A JSON object that remembers its repeated keys, of which json.loads would silently keep the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.written = [key for key, _ in pairs]


def load_json(source: str | bytes) -> object:
    """json.loads decodes bytes by itself. It refuses text that still has the byte-order mark of its file."""
    text = source.removeprefix("\ufeff") if isinstance(source, str) else source
    brackets = sum(map(text.count, "[{")) if isinstance(text, str) else sum(map(text.count, b"[{"))
    if brackets > MOST_BRACKETS:  # bounds both the depth and the memory, before either is spent
        raise BadRecord(f"the record: it has more than {MOST_BRACKETS} lists and objects")
    try:
        return json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole_number)
    except BadRecord:
        raise
    except json.JSONDecodeError as error:
        raise BadRecord(f"line {error.lineno}, column {error.colno}: {_syntax_fault(error)}") from None
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"the record: not JSON text ({error})") from None


def _whole_number(digits: str) -> int:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise BadRecord(f"the record: the number {digits[:10]}... has more than {MOST_DIGITS} digits")
    return int(digits)


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, found = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1]
    if not found:
        return "the record ends too early" if before else "the file is empty"
    if "trailing comma" in error.msg:  # Python 3.13 and later point at the comma, not at what follows it
        before, found = ",", error.doc[error.pos + 1 :].lstrip()[:1]
    if found in "]}" and before.endswith(","):
        return f"JSON allows no comma before {found}"
    if found in "'\u2018\u2019\u201c\u201d\u201e":
        return f'JSON needs straight double quotes ("), not {found}'
    return "JSON allows no comments" if found in "/#" else f"not JSON: {error.msg}"


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f"expected {_KINDS[kind]}, not {json.dumps(value, default=repr)[:40]}")
    return value


def as_word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def as_object(value: object) -> dict[str, Any]:
    """Keys in lower case. A null is as good as leaving the key out."""
    data = expect(value, dict)
    for key, times in Counter(map(as_word, data.written if isinstance(data, _Pairs) else data)).items():
        if times > 1:
            raise ValueError(f"{key.upper() if len(key) == 1 else key!r} is given more than once")
    return {as_word(key): item for key, item in data.items() if item is not None}


def with_keys(value: object, required: Iterable[str], optional: Iterable[str]) -> dict[str, Any]:
    data, known = as_object(value), [*required, *optional]
    for key in data:
        if key not in known:
            hint = did_you_mean(key, known, show=repr) or f"the keys are {', '.join(known)}"
            raise ValueError(f"unknown key {key!r}; {hint}")
    for key in required:
        if key not in data:
            raise ValueError(f"{key!r} is missing")
    return data
