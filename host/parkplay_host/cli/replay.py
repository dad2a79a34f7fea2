"""parkplay replay"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..common.errors import BadInput, Failure

if TYPE_CHECKING:
    from ..settings import Screen


def _screen(ctx: click.Context, param: click.Parameter, text: str | None) -> Screen | None:
    if text is None:
        return None
    from ..settings import Screen

    try:
        return Screen.parse(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("records", metavar="RECORD...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one line for each record: where it ends.")
@click.option(
    "--png",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Draw the table as the last move left it.",
)
@click.option("--screen", metavar="SCREEN", callback=_screen, help="For --png: WxH or round:DIAMETER.")
def replay(records: tuple[Path, ...], as_json: bool, png: Path | None, screen: Screen | None) -> None:
    """Check and play back game records.

    Exits with 1 if a move is refused, and with 2 if a record is malformed or impossible.
    """
    from ..common.safe_text import spell_out_controls
    from ..tools.record_file import read_record_file
    from ..tools.replay import play_back
    from ..tools.replay_text import narrate

    _check_picture(records, png, screen)
    status = 0
    for path in records:
        try:
            replayed = play_back(read_record_file(path))
        except BadInput as error:  # one bad file doesn't keep the others from being checked
            click.echo(f"parkplay: {spell_out_controls(str(error))}", err=True)
            status = error.exit_status
            continue
        if as_json:
            click.echo(json.dumps(replayed.as_json()))
        elif len(records) == 1:
            _print(narrate(replayed))
        else:
            _print(chain([f"== {spell_out_controls(str(path))}"], narrate(replayed), [""]))
        if png:
            from ..display.still import save_still

            save_still(replayed.round, replayed.record.players, screen, png)
        if replayed.refusal:
            status = max(status, Failure.exit_status)
    click.get_current_context().exit(status)


def _print(lines: Iterable[str]) -> None:
    """Not joined first, as a long round's narration is many times the size of its record."""
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


def _check_picture(records: tuple[Path, ...], png: Path | None, screen: Screen | None) -> None:
    if screen and not png:
        raise click.UsageError("--screen needs --png FILE.")
    if png and len(records) > 1:
        raise click.UsageError(f"--png draws one record, not {len(records)}.")
    if png and png.exists() and records[0].exists() and png.samefile(records[0]):
        raise click.UsageError("--png would overwrite the record.")
