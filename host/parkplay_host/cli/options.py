"""Flags that several commands share. Each overrides the setting of the same name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from parkplay_engine.for_host import PRESETS

from ..sources.opening import CHOICES

F = TypeVar("F", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _adapter(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str] | None:
    settings: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise click.BadParameter(f"write KEY=VALUE, such as bitrate=500000, not {pair!r}")
        settings[key] = value
    return settings or None


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a script.")

report_options = _together(
    json_option,
    click.option("--junit", type=click.Path(path_type=Path), metavar="FILE", help="Also write JUnit XML."),
    click.option(
        "--html", type=click.Path(path_type=Path), metavar="FILE", help="Also write a page to print and sign."
    ),
)

vehicle_option = click.option("--vehicle", metavar="VEHICLE", help="A built-in vehicle, or a profile's path.")

stay_parked_option = click.option(
    "--stay-parked",
    type=float,
    metavar="MINUTES",
    help="Go on for up to this long after a parked car is switched off. At most 120. [default: 0]",
)


def adapter_option(what: str) -> Callable[[F], F]:
    return click.option("--adapter", metavar="KEY=VALUE", multiple=True, callback=_adapter, help=what)


_source_options = _together(
    adapter_option(
        "A python-can setting, such as bitrate=500000; a dongle's baudrate; or a recording's times=ms. "
        "Repeatable."
    ),
    click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file."),
)

signal_options = _together(
    click.option("--signal", metavar="SOURCE", help=f"Where the parked signal comes from: {CHOICES}."),
    vehicle_option,
    _source_options,
)

machine_options = _together(
    click.option("--bind", metavar="ADDRESS", help="The address to listen on. [default: all]"),
    click.option(
        "--port", type=int, metavar="N", help="0 picks a free one. [default: 8080, or the next free]"
    ),
    click.option(
        "--advertise",
        metavar="HOST",
        help="The address to put in the QR code. [default: the hotspot's, else the Wi-Fi's, else a cable's]",
    ),
    click.option("--state-dir", metavar="DIR", help="Where the saved game, records and gate log go."),
    click.option(
        "--headless", is_flag=True, default=None, help="No window; the QR code goes to the terminal."
    ),
    click.option(
        "--fullscreen", is_flag=True, default=None, help="Fill the screen, or fail if there is none."
    ),
    click.option("--rotate", type=int, metavar="DEGREES", help="Turn the picture clockwise: 90, 180 or 270."),
    click.option("--screen", metavar="SCREEN", help="WxH or round:DIAMETER."),
    click.option("--language", metavar="CODE", help="The table's language: en, de, nl, fr or es."),
)

game_options = _together(
    click.option("--rules", metavar="PRESET", help=f"One of {', '.join(PRESETS)}."),
    click.option("--bots", type=int, metavar="N", help="Seat this many bots."),
    click.option("--seed", type=int, metavar="N", help="Make the deals repeatable, and so guessable."),
    click.option("--wait", is_flag=True, default=None, help="Show the lock screen until parked, not exit 3."),
    click.option(
        "--installed", is_flag=True, default=None, help="As a head unit: open setup for an unchecked car."
    ),
)


def listening_options(sources: str) -> Callable[[F], F]:
    """For a command that needs no vehicle, and takes only some kinds of source."""
    return _together(click.option("--signal", metavar="SOURCE", help=sources), _source_options)


def out_option(what: str) -> Callable[[F], F]:
    path = click.Path(path_type=Path, dir_okay=False)
    return click.option("--out", type=path, required=True, metavar="FILE", help=what)
