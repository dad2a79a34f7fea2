"""`parkplay gate vehicles`: listing the built-in vehicles, or saying how one car can play."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from .options import json_option

if TYPE_CHECKING:
    from ..sources.profiles.coverage import Answer
    from ..sources.profiles.profile import Profile

NARROWEST, WIDEST = 50, 100  # columns
LABEL_WIDTH = 16
CLOSING = (
    "Those that end in -obd need only an OBD dongle. The others need a CAN adapter on the car's bus. "
    "Models and years differ, so let `parkplay setup` check yours before you trust it. "
    'For one car, add its name: parkplay gate vehicles "2019 Ram 1500".'
)


@click.command()
@click.argument("car", nargs=-1)
@json_option
def vehicles(car: tuple[str, ...], as_json: bool) -> None:
    """Say how a car can play, or list the built-in vehicles.

    CAR is a year, make and model, such as 2019 Ram 1500. Add manual, hybrid or electric if it is one.

    With --json, each vehicle has vehicle, name, evidence, signal, fits and does_not_fit. A CAR has make,
    model, year, outcome, vehicles (the profiles that give that outcome), wired (those for an adapter that
    fit) and answer (the sentence).
    """
    from ..sources.profiles.coverage import Coverage
    from ..sources.profiles.profile import built_in_vehicles, load_profile

    profiles = {key: load_profile(key) for key in built_in_vehicles()}
    if car:
        answer = Coverage(profiles).answer(" ".join(car))
        click.echo(json.dumps(_answer_as_json(answer)) if as_json else answer.line)
        return
    if as_json:
        click.echo(json.dumps([_as_json(key, profile) for key, profile in profiles.items()]))
        return
    width = min(max(shutil.get_terminal_size().columns, NARROWEST), WIDEST)
    for key, profile in profiles.items():
        click.echo("\n".join(_as_text(key, profile, width)) + "\n")
    click.echo(textwrap.fill(CLOSING, width, break_on_hyphens=False))


def _answer_as_json(answer: "Answer") -> dict[str, object]:
    return {
        "make": answer.car.make,
        "model": answer.car.model,
        "year": answer.car.year,
        "outcome": answer.outcome,
        "vehicles": answer.vehicles,
        "wired": answer.wired,
        "answer": answer.line,
    }


def _as_json(key: str, profile: "Profile") -> dict[str, object]:
    return {
        "vehicle": key,
        "name": profile.name,
        "evidence": profile.evidence,
        "signal": "obd" if profile.polled else "can",
        "fits": profile.fits,
        "does_not_fit": profile.does_not_fit,
    }


def _as_text(key: str, profile: "Profile", width: int) -> Iterator[str]:
    yield _wrap(f"{key}  ", profile.name, width)
    lists = {"Fits": profile.fits, "Doesn't fit": profile.does_not_fit, "Evidence": (profile.evidence,)}
    for label, entries in lists.items():
        for number, entry in enumerate(entries):
            yield _wrap(("" if number else f"  {label}:").ljust(LABEL_WIDTH), entry, width)


def _wrap(start: str, text: str, width: int) -> str:
    indent = " " * (LABEL_WIDTH + 2)
    return textwrap.fill(text, width, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False)
