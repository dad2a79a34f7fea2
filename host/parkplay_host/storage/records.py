"""The records of the latest finished rounds."""

import json
import os
import re
from pathlib import Path

from .folder import clear_way, set_aside, write_whole

KEPT = 100


def save_record(folder: Path, record: dict[str, object]) -> None:
    """Files are numbered, not dated: a head unit without a network may not know the date."""
    if os.path.lexists(folder) and not folder.is_dir():
        set_aside(folder)
    folder.mkdir(exist_ok=True)
    names = (re.fullmatch(r"round-(\d+)\.json", path.name) for path in folder.iterdir())
    earlier = sorted((int(name[1]), name[0]) for name in names if name)
    number = earlier[-1][0] + 1 if earlier else 1
    write_whole(folder / f"round-{number:06}.json", json.dumps(record, ensure_ascii=False, indent=1) + "\n")
    for _, name in earlier[: -(KEPT - 1)]:
        clear_way(folder / name)
        (folder / name).unlink(missing_ok=True)
