"""Pydantic's complaints about a TOML file, put into words for whoever typed it."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import ErrorDetails

Place = tuple[int | str, ...]  # the keys that lead to a value, with a number for each list on the way


class Wording(NamedTuple):
    """What one kind of file has to say for itself."""

    missing: str
    not_a_section: Callable[[Place], str]
    likely_key: Callable[[Place], str]  # for a key that is unknown


def dotted_key(place: Place) -> str:
    """Such as require[1].signal, with lists counted from 1."""
    return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in place)[1:]


def explain(error: ErrorDetails, wording: Wording) -> str:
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
    return fix if "password" in place else f"can't be {error['input']!r}; {fix}"
