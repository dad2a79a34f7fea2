"""The state folder, which one head unit at a time may use, and handling the files in it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..common.errors import BadInput

LARGEST_FILE = 16 * 2**20  # bytes, far more than is ever written. Garbage of any size must not fill memory

log = logging.getLogger(__name__)


@contextmanager
def exclusive_use(folder: Path) -> Iterator[None]:
    """The system frees the lock when the process dies, so a power cut leaves none behind."""
    lock = FileLock(folder / "lock", blocking=False)
    try:
        make_folder(folder)
        clear_way(folder / "lock")
        lock.acquire()
    except Timeout:
        raise BadInput(
            f"another Parkplay is already using {folder}; stop it, or give this one its own --state-dir"
        ) from None
    except OSError:
        pass  # a read-only disk: the first write warns of it, and play goes on
    try:
        yield
    finally:
        lock.release()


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
