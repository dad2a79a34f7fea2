"""Dealing with the owner at a terminal: putting questions, and making files where they ask."""

import logging
import os
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import click

from ..common.errors import BadInput
from ..common.safe_text import spell_out_controls

# Putting questions to the owner. Ctrl-C or the end of input at any of them raises click.Abort.

WIDTH = 78


def heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def tell(text: str, color: str | None = None) -> None:
    """The text may hold a device's own words, or a file's."""
    lines = textwrap.fill(spell_out_controls(text), WIDTH, break_long_words=False, break_on_hyphens=False)
    click.secho(lines, fg=color)


def choose(question: str, options: Sequence[str], *, first_is_default: bool) -> int | str:
    """The index of the option whose number was typed, or else whatever was."""
    for number, option in enumerate(options, 1):
        click.echo(f"  {number}. {spell_out_controls(option)}")
    while True:
        typed: str = click.prompt(question, default="1" if first_is_default else None).strip()
        if not typed.removesuffix(".").isdecimal():
            if typed:
                return typed
        elif 1 <= (number := int(typed.removesuffix(".")[:9])) <= len(options):
            return number - 1
        tell(f"Type a number from 1 to {len(options)}.")


def wait_for_enter(instruction: str) -> None:
    question = textwrap.fill(f"{instruction}, then press Enter", WIDTH)
    click.prompt(question, default="", show_default=False, prompt_suffix=". ")


# Making a file where the owner asked for it, without losing one that is already there.

log = logging.getLogger(__name__)


def check_writable(path: Path, flag: str) -> None:
    """So that the owner doesn't learn of it only after shifting through the gears."""
    with writing(path):
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is a folder, a pipe or a device; name a file with {flag}")
        folder = next(folder for folder in path.resolve().parents if folder.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInput(f"{path} can't be written by this user; name another file with {flag}")


def make_way(path: Path) -> None:
    """Makes its folder, and gives an earlier file of this name a number."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file():
        earlier = path.resolve()
        log.warning("The earlier %s is now %s.", path.name, earlier.rename(free_name(earlier)).name)


def free_name(path: Path) -> Path:
    """The path itself, or else such as car-2.toml."""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


@contextmanager
def writing(what: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{what}: {error.strerror}") from None
