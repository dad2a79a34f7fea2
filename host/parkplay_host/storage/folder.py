"""The state folder, which one head unit at a time may use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..common.errors import BadInput


@contextmanager
def exclusive_use(folder: Path) -> Iterator[None]:
    """The system frees the lock when the process dies, so a power cut leaves none behind."""
    lock = FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # saved games hold every hand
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


def write_whole(path: Path, text: str) -> None:
    """After a power cut the file is the old one or the new one, never a part. It keeps its permissions."""
    draft = path.with_name(f".{path.name}.new")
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
