"""The thread that writes a kiosk's daily count, so that no visitor waits for the disk."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from queue import Empty, SimpleQueue

from ..room.footfall import Count
from .visitor_files import Days, add_days, as_csv, write_copy

LOOK_EVERY = 60.0  # seconds, for a new day, a disk that has room again, and a copy that staff have changed

log = logging.getLogger(__name__)


class VisitorLog:
    """Each day on which it runs gets a row. What the disk refuses is kept in memory, and tried again."""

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

    def close(self, patience: float) -> None:
        self._news.put(None)
        self._thread.join(patience)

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
