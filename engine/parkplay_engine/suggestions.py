"""Suggesting the name that was meant."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

LIST_ALL_UP_TO = 12


def did_you_mean(
    typed: str,
    valid: Iterable[str],
    *,
    most: int = 1,
    likeness: float = 0.6,
    show: Callable[[str], str] = str,
) -> str | None:
    """The question, or None if no name is like enough. `show` writes a name as the question should."""
    close = _nearest(typed, valid, most, likeness)
    return f"did you mean {' or '.join(map(show, close))}?" if close else None


def suggest(typed: str, valid: Iterable[str]) -> str:
    """The names that are like the typed one or, failing that, some to choose from."""
    names = list({name.casefold(): name for name in valid}.values())
    if question := did_you_mean(typed, names, most=3):
        return question
    if len(names) <= LIST_ALL_UP_TO:
        return f"choose from {', '.join(names)}" if names else "there are none to choose from"
    return f"the nearest are {', '.join(_nearest(typed, names, 5, 0))}"


def _nearest(typed: str, valid: Iterable[str], most: int, likeness: float) -> list[str]:
    names = {name.casefold(): name for name in valid}
    return [names[name] for name in get_close_matches(typed.casefold(), names, most, likeness)]
