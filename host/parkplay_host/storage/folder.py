"""The state folder, which one head unit at a time may use, and handling the files in it."""

import errno
import logging
import os
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ..common.errors import BadInput

LARGEST_FILE = 16 * 2**20  # bytes, far more than is ever written. Garbage of any size must not fill memory

log = logging.getLogger(__name__)


class FolderLock:
    """A context manager. The system frees it when the process dies, so a power cut leaves none behind."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = FileLock(folder / "lock", blocking=False, thread_local=False)
        self._held = ExitStack()
        self._has_folder = self._was_taken = False

    def __enter__(self) -> Self:
        with suppress(OSError):  # a read-only disk: play goes on, and each write tries again
            self.require()
        if self._was_taken:
            self._held.close()
            raise BadInput(
                f"another Parkplay is already using {self._folder}; "
                "stop it, or give this one its own --state-dir"
            )
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def require(self) -> None:
        """Call it before writing. Raises OSError; for good, once another copy has been seen in the folder."""
        if not (self._file.is_locked or self._was_taken):
            try:
                make_folder(self._folder)
                self._lock_folder()
                clear_way(self._folder / "lock")
                self._held.enter_context(self._file)
            except (Timeout, BlockingIOError):
                self._was_taken = True
        if self._was_taken:
            raise OSError(errno.EBUSY, "another Parkplay has taken the folder")

    def _lock_folder(self) -> None:
        """Unlike the file, the folder itself can be locked on a read-only disk."""
        if sys.platform != "win32" and not self._has_folder:
            import fcntl

            folder, self._has_folder = os.open(self._folder, os.O_RDONLY), True
            self._held.callback(os.close, folder)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise
            except OSError:  # as on a network drive, which leaves the file to do it
                pass


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # saved games hold every hand


def read_file(path: Path) -> bytes:
    """Empty unless a plain file is there: reading a pipe would wait for ever."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(LARGEST_FILE)


def set_aside(*paths: Path) -> Path:
    """Moves files of one folder into a new `damaged-N` there, and returns that."""
    for number in count(1):
        aside = paths[0].with_name(f"damaged-{number}")
        with suppress(FileExistsError):
            aside.mkdir()
            break
    try:
        for path in paths:
            path.rename(aside / path.name)
    finally:
        with suppress(OSError):  # it goes only if nothing could be moved
            aside.rmdir()
    return aside


def clear_way(*paths: Path) -> None:
    """Sets aside whatever is where a file belongs, such as a folder. A link to /dev/null may stay."""
    for path in paths:
        if os.path.lexists(path) and not (path.is_file() or path.is_char_device()):
            log.warning("%s was not a file. It was set aside in %s.", path, set_aside(path))


def write_whole(path: Path, text: str) -> None:
    """After a power cut the file is the old one or the new one, never a part. It keeps its permissions."""
    draft = path.with_name(f".{path.name}.new")
    clear_way(draft)
    draft.unlink(missing_ok=True)  # one that a power cut left behind may not be writable
    try:
        with draft.open("w", encoding="utf-8") as file:
            _copy_permissions(path, draft)  # first, since the text may hold a password
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(original: Path, draft: Path) -> None:
    with suppress(OSError):  # there is no original, or only root could give the draft away
        status = original.stat()
        draft.chmod(status.st_mode)
        if hasattr(os, "chown"):
            os.chown(draft, status.st_uid, status.st_gid)
