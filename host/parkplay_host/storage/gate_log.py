"""A bounded log of the gate's changes, since `gate watch` can't share a serial adapter with the game."""

import logging
from contextlib import suppress
from logging.handlers import QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

from ..gate.verdict import Verdict
from .folder import clear_way

MAX_BYTES = 128 * 1024  # in each of two files


class _QuietFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full or read-only disk is reported once, by the store."""


def _state(verdict: Verdict) -> tuple[object, ...]:
    return verdict.lock, verdict.since, verdict.staying


class GateLog:
    """Writes on a thread of its own, so that a slow disk can't delay a lock."""

    def __init__(self, path: Path) -> None:
        with suppress(OSError):
            clear_way(path, path.with_name(f"{path.name}.1"))
        self._file = _QuietFile(path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", delay=True)
        self._file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
        self._writer = QueueListener(self._queue, self._file)
        self._writer.start()
        self._last: Verdict | None = None

    def note(self, verdict: Verdict) -> None:
        last, self._last = self._last, verdict
        if last is None or _state(last) != _state(verdict):
            line = f"{'parked' if verdict.parked else 'locked'}: {verdict.reason}"
            self._queue.put(logging.makeLogRecord({"msg": line}))

    def close(self) -> None:
        self._writer.stop()
        with suppress(OSError):  # closing flushes again
            self._file.close()
