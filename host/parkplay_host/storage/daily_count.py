"""A kiosk's daily count of visitors and games: its own file, and a copy for staff.

A spreadsheet rewrites dates beyond telling which day was meant, and saves what it read an hour ago. So the
count never depends on the copy, and a copy that staff have changed is kept under another name.
"""

import logging
import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue

from ..common.errors import BadInput
from ..room.kiosk import Count
from .folder import clear_way, make_folder, read_file, set_aside, write_whole

OWN, COPY = "visitors.count", "visitors.csv"
HEADER = "date,visitors,games"
_ROW = re.compile(r"(\d{4}-\d\d-\d\d),(\d{1,9}),(\d{1,9})")
LOOK_EVERY = 60.0  # seconds, for a new day, a disk that has room again, and a copy that staff have changed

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


class VisitorLog:
    """Writes on a thread of its own, so that no visitor waits for the disk.

    Each day on which it runs gets a row. What the disk refuses is kept in memory, and tried again.
    """

    def __init__(
        self,
        folder: Path,
        today: Callable[[], date] = date.today,
        require_lock: Callable[[], None] = lambda: None,
    ) -> None:
        self._folder, self._today, self._require_lock = folder, today, require_lock
        self._news: SimpleQueue[tuple[date, Count] | None] = SimpleQueue()  # None ends the thread
        self._unsaved: Days = {}
        self._failing = False
        self._thread = threading.Thread(target=self._run, name="visitors", daemon=True)
        self._thread.start()

    def add(self, new: Count) -> None:
        self._news.put((self._today(), new))

    def close(self, timeout: float) -> None:
        self._news.put(None)
        self._thread.join(timeout)

    def _run(self) -> None:
        closing = False
        while not closing:
            self._unsaved.setdefault(self._today(), Count())
            self._write()
            closing = self._gather()
        self._write()
        if lost := {day: counted for day, counted in self._unsaved.items() if any(counted)}:
            log.warning("This much of the daily count was never saved:\n%s", as_csv(lost).strip())

    def _gather(self) -> bool:
        """Waits for news, and takes all that there is. True if it is time to close."""
        with suppress(Empty):
            news = self._news.get(timeout=LOOK_EVERY)
            while news:
                day, new = news
                self._unsaved[day] = self._unsaved.get(day, Count()).plus(new)
                news = self._news.get_nowait()
            return True
        return False

    def _write(self) -> None:
        try:
            self._require_lock()
            days = add_days(self._folder, self._unsaved)
            self._unsaved = {}
            write_copy(self._folder, days)
        except OSError as error:
            if not self._failing:
                log.warning("The daily count can't be saved (%s). The kiosk goes on, and tries again.", error)
            self._failing = True
        else:
            self._failing = False
