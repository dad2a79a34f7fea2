"""The thread that writes, so that no view waits for the disk."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future

from .records import save_record
from .store import Store

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, store: Store) -> None:
        self.failing = False
        self._store = store
        self._work = threading.Condition()
        self._snapshot: dict[str, object] | None = None  # only the newest is worth writing
        self._written: Future[bool] = Future()
        self._records: list[dict[str, object]] = []
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="storage", daemon=True)
        self._thread.start()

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

    def close(self, patience: float) -> None:
        with self._work:
            self._closing = True
            self._work.notify()
        self._thread.join(patience)

    def _run(self) -> None:
        closing = False
        while not closing:
            with self._work:
                self._work.wait_for(lambda: self._snapshot or self._closing)
                snapshot, records, written, closing = (
                    self._snapshot,
                    self._records,
                    self._written,
                    self._closing,
                )
                if snapshot:
                    self._snapshot, self._records, self._written = None, [], Future()
            if snapshot:
                written.set_running_or_notify_cancel()
                self._write(snapshot, records)
                written.set_result(not self.failing)
        self._store.close()

    def _write(self, snapshot: dict[str, object], records: list[dict[str, object]]) -> None:
        for record in records:
            if error := self._attempt(save_record, self._store.folder / "records", record):
                log.warning("A round's record could not be saved: %s", error)
        error = self._attempt(self._store.write, snapshot)
        if error and not self.failing:
            log.warning(
                "The game can't be saved in %s (%s). Play goes on, unsaved.", self._store.folder, error
            )
        self.failing = error is not None

    @staticmethod
    def _attempt(write: Callable[..., None], *arguments: object) -> Exception | None:
        try:
            write(*arguments)
        except (OSError, sqlite3.Error) as error:
            return error
        return None
