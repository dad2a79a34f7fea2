"""Finding the newest good snapshot in the database and the spare, and judging whether moves were lost."""

import os
from typing import Literal, NamedTuple

from ..room.table import Table
from .database import Database
from .formats import refuse_newer
from .row import Row
from .spare import Spare

Damage = Literal["recovered", "moves_lost"]  # every accepted move came back; some may be gone


class Found(NamedTuple):
    row: Row | None  # with the highest number in use, so that the next can count on from it
    table: Table | None
    in_database: int  # the number of the database's newest good row
    damage: Damage | None


class _Good(NamedTuple):
    row: Row
    table: Table


def recover(database: Database, spare: Spare) -> Found:
    """Changes nothing on disk. Raises BadInput for a newer format."""
    contents, copy = database.read(), spare.read()
    stored, copied = _last_good(contents.rows), _last_good([copy.row] if copy.row else [])
    good = [one for one in (copied, stored) if one]
    refuse_newer({database.path: contents.format, spare.path: copy.format}, readable=bool(good))
    in_database = stored.row.number if stored else 0

    last_row_bad = contents.rows[-1:] != ([stored.row] if stored else [])
    unreadable = contents.rows_missing or last_row_bad
    if copied:
        behind = in_database < copy.in_database and bool(database.files())
    else:
        behind = not stored and os.path.lexists(spare.path)

    # Even a spare that lagged was brought up to date by a clean stop, which leaves no log. But if a sound
    # database is behind it, the log was there and has gone missing.
    stopped_cleanly = not os.path.lexists(database.log) and (contents.faulty or unreadable)
    spare_has_all = copied and (copy.up_to_date or stopped_cleanly) and _keeps_up(copied, stored)

    damage: Damage | None = None
    if (behind or unreadable or contents.log_cut_short) and not spare_has_all:
        damage = "moves_lost"
    elif behind or unreadable or contents.faulty:
        # A log that is cut short isn't enough here: a move is accepted only once the spare has it too, so
        # unless the database is behind the spare, that write was never promised to anyone.
        damage = "recovered"

    if not good:
        return Found(None, None, 0, damage)
    # The step comes first because a checksum covers it, and none covers a row's number.
    row, table = max(good, key=lambda one: (one.table.step, one.row.number))
    return Found(row._replace(number=max(one.row.number for one in good)), table, in_database, damage)


def _last_good(rows: list[Row]) -> _Good | None:
    return next((_Good(row, table) for row in reversed(rows) if (table := row.table())), None)


def _keeps_up(copied: _Good, stored: _Good | None) -> bool:
    """A power cut between the two writes leaves the spare one behind, but never more."""
    return not stored or stored.row.number <= copied.row.number + 1 or stored.row.body == copied.row.body
