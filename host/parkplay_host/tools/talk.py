"""Putting questions to the owner. Ctrl-C or the end of input at any of them raises click.Abort."""

import textwrap
from collections.abc import Sequence

import click

from ..common.safe_text import spell_out_controls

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
