"""Mistakes in a TOML file, put into words for whoever typed it."""

from __future__ import annotations

import heapq
import reprlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from parkplay_engine.for_host import suggest

if TYPE_CHECKING:  # replay reads files too, and starts sooner without pydantic
    from pydantic_core import ErrorDetails

MOST_MISTAKES = 20  # that are explained; looking for the likely key takes a while
SHORTLIST = 100  # names that are compared closely with a mistyped one

Place = tuple[int | str, ...]  # the keys that lead to a value, with a number for each list on the way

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


def list_mistakes(errors: list[ErrorDetails], name_of: Callable[[Place], str], wording: Wording) -> str:
    """A line for each key that is wrong. `name_of` says where the key stands."""
    by_name = list({name_of(error["loc"]): error for error in errors}.items())
    lines = [f"{name}: {_explain(error, wording)}" for name, error in by_name[:MOST_MISTAKES]]
    more = len(by_name) - len(lines)
    return "\n".join([*lines, f"and {more:,} more"] if more else lines)


def _explain(error: ErrorDetails, wording: Wording) -> str:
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
