"""Changing a few keys of the settings file, and leaving the rest as its owner wrote it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import tomlkit

from ..common.errors import BadInput
from ..common.user_files import LARGEST_TOML, read_toml_text, show_size
from ..storage.folder import write_whole


def update_settings(
    path: Path,
    keys: Mapping[str, object],
    sections: Mapping[str, Mapping[str, object]],
    without: Iterable[str] = (),
) -> None:
    document = tomlkit.parse(read_toml_text(path) if path.exists() else "")
    new = {key: value for key, value in keys.items() if key not in document}
    for key in keys.keys() - new.keys():
        document[key] = keys[key]
    for section, its_keys in sections.items():
        for key, value in its_keys.items():
            document.setdefault(section, tomlkit.table())[key] = value
    for key in without:
        document.pop(key, None)
    # New keys go to the top. Further down, they could come under a [section] that is commented out for now.
    text = "\n".join(filter(None, [tomlkit.dumps(new), tomlkit.dumps(document)]))
    if len(text.encode()) > LARGEST_TOML:
        raise BadInput(f"{path}: it would grow larger than {show_size(LARGEST_TOML)}; nothing was changed")
    try:
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, text)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}; nothing was changed") from None
