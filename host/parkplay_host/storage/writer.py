"""The thread that writes, so that no view waits for the disk."""

import json
import logging
import os
import re
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from .folder import clear_way, set_aside, write_whole
from .store import Store

RECORDS_KEPT = 100  # those of the latest finished rounds
RETRY_EVERY = 1.0  # seconds

log = logging.getLogger(__name__)


class Writer:
    """What the disk refuses is kept, and tried again by time and on closing."""

    def __init__(self, store: Store, require_lock: Callable[[], None] = lambda: None) -> None:
        self._store, self._require_lock = store, require_lock
        self._unsaved: dict[str, object] | None = None
        self._unsaved_records: deque[dict[str, object]] = deque(maxlen=RECORDS_KEPT)
        self._records_failing = False
        self._work = threading.Condition()
        self._snapshot: dict[str, object] | None = None  # only the newest is worth writing
        self._written: Future[bool] = Future()
        self._records: list[dict[str, object]] = []
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="storage", daemon=True)
        self._thread.start()

    @property
    def failing(self) -> bool:
        return self._unsaved is not None

    def save(self, snapshot: dict[str, object]) -> "Future[bool]":
        """Resolves once this snapshot or a later one is on disk, or with False if the disk failed."""
        with self._work:
            self._snapshot = snapshot
            self._work.notify()
            return self._written

    def save_record(self, record: dict[str, object]) -> None:
        """It is written just before the next snapshot, so that a saved result always has its record."""
        with self._work:
            self._records.append(record)

    def close(self, timeout: float) -> None:
        with self._work:
            self._closing = True
            self._work.notify()
        self._thread.join(timeout)

    def _run(self) -> None:
        closing = False
        while not closing:
            with self._work:
                retry = RETRY_EVERY if self.failing or self._unsaved_records else None
                self._work.wait_for(lambda: self._snapshot or self._closing, retry)
                snapshot, written, closing = self._snapshot, self._written, self._closing
                if snapshot:
                    self._unsaved_records += self._records
                    self._snapshot, self._records, self._written = None, [], Future()
            if snapshot:
                written.set_running_or_notify_cancel()
            self._write_records()
            if latest := snapshot or self._unsaved:
                self._write(latest)
            if snapshot:
                written.set_result(not self.failing)
        if self.failing:
            log.warning("The game still can't be saved, so its last moves may be lost.")
        self._store.close()

    def _write_records(self) -> None:
        error = None
        while self._unsaved_records and not error:
            error = self._attempt(save_record, self._store.folder / "records", self._unsaved_records[0])
            if not error:
                self._unsaved_records.popleft()
            elif not self._records_failing:
                log.warning("A round's record can't be saved (%s). It is tried again.", error)
        self._records_failing = error is not None

    def _write(self, snapshot: dict[str, object]) -> None:
        error = self._attempt(self._store.write, snapshot)
        if error and not self.failing:
            log.warning(
                "The game can't be saved in %s (%s). Play goes on, and saving is tried again every second.",
                self._store.folder,
                error,
            )
        self._unsaved = snapshot if error else None

    def _attempt(self, write: Callable[..., None], *arguments: object) -> Exception | None:
        try:
            self._require_lock()
            write(*arguments)
        except (OSError, sqlite3.Error) as error:
            return error
        return None


def save_record(folder: Path, record: dict[str, object]) -> None:
    """Files are numbered, not dated: a head unit without a network may not know the date."""
    if os.path.lexists(folder) and not folder.is_dir():
        set_aside(folder)
    folder.mkdir(exist_ok=True)
    names = (re.fullmatch(r"round-(\d+)\.json", path.name) for path in folder.iterdir())
    earlier = sorted((int(name[1]), name[0]) for name in names if name)
    number = earlier[-1][0] + 1 if earlier else 1
    write_whole(folder / f"round-{number:06}.json", json.dumps(record, ensure_ascii=False, indent=1) + "\n")
    for _, name in earlier[: -(RECORDS_KEPT - 1)]:
        clear_way(folder / name)
        (folder / name).unlink(missing_ok=True)
