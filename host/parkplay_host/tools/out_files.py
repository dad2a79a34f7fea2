"""Making a file where the owner asked for it, without losing one that is already there."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from ..common.errors import BadInput

log = logging.getLogger(__name__)


def check_writable(path: Path, flag: str) -> None:
    """So that the owner doesn't learn of it only after shifting through the gears."""
    with writing(path):
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is a folder, a pipe or a device; name a file with {flag}")
        folder = next(folder for folder in path.resolve().parents if folder.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInput(f"{path} can't be written by this user; name another file with {flag}")


def make_way(path: Path) -> None:
    """Makes its folder, and gives an earlier file of this name a number."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file():
        earlier = path.resolve()
        log.warning("The earlier %s is now %s.", path.name, earlier.rename(free_name(earlier)).name)


def free_name(path: Path) -> Path:
    """The path itself, or else such as car-2.toml."""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


@contextmanager
def writing(what: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{what}: {error.strerror}") from None
