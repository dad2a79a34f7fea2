"""A kiosk's daily count on disk: its own file, and a copy for staff.

A spreadsheet rewrites dates beyond telling which day was meant, and saves what it read an hour ago. So the
count never depends on the copy, and a copy that staff have changed is kept under another name.
"""

import logging
import os
import re
from datetime import date
from itertools import count
from pathlib import Path

from ..common.errors import BadInput
from ..room.footfall import Count
from .folder import clear_way, make_folder, read_file, set_aside, write_whole

OWN, COPY = "visitors.count", "visitors.csv"
HEADER = "date,visitors,games"
_ROW = re.compile(r"(\d{4}-\d\d-\d\d),(\d{1,9}),(\d{1,9})")

Days = dict[date, Count]

log = logging.getLogger(__name__)


def as_csv(days: Days) -> str:
    rows = [f"{day},{counted.visitors},{counted.games}" for day, counted in sorted(days.items())]
    return "\n".join([HEADER, *rows, ""])


def read_days(folder: Path) -> Days:
    """Changes nothing, so it is safe beside a running kiosk. Raises BadInput."""
    try:
        days = _read(folder / OWN) or _read(folder / COPY)
        if not days and any(read_file(folder / name) for name in (OWN, COPY)):
            raise BadInput(f"{folder / OWN} is damaged or missing, and {COPY} can't stand in for it")
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from None
    return days


def add_days(folder: Path, more: Days) -> Days:
    """Adds to the kiosk's own file, and returns all that it then holds. After OSError nothing was added."""
    make_folder(folder)
    own = folder / OWN
    clear_way(own)
    stored = _read(own)
    if not stored and read_file(own):
        log.warning("%s was damaged. It was set aside in %s.", own, set_aside(own))
    days = dict(stored or _read(folder / COPY))
    for day, counted in more.items():
        days[day] = days.get(day, Count()).plus(counted)
    if days != stored:
        write_whole(own, as_csv(days))
    return days


def write_copy(folder: Path, days: Days) -> None:
    copy = folder / COPY
    clear_way(copy)
    copied = _read(copy)
    if copied == days:
        return
    if read_file(copy) and not (copied and _is_part_of(copied, days)):
        names = (folder / f"visitors-edited-{number}.csv" for number in count(1))
        kept = copy.rename(next(name for name in names if not os.path.lexists(name)))
        log.warning("%s had been changed. It is kept as %s, and written anew.", copy, kept.name)
    write_whole(copy, as_csv(days))


def _read(path: Path) -> Days:
    """Empty unless the file is just as the kiosk writes it."""
    lines = read_file(path).decode(errors="replace").splitlines()
    rows = filter(None, map(_ROW.fullmatch, lines))
    try:
        days = {date.fromisoformat(row[1]): Count(int(row[2]), int(row[3])) for row in rows}
    except ValueError:
        return {}
    return days if as_csv(days).splitlines() == lines else {}


def _is_part_of(earlier: Days, days: Days) -> bool:
    return all(
        day in days and counted.visitors <= days[day].visitors and counted.games <= days[day].games
        for day, counted in earlier.items()
    )
