"""The volume and mute last set on the screen, so that they outlast the ignition."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..settings import Settings
from .folder import clear_way, read_file, write_whole


class SoundMemory:
    """A context manager. What it remembers holds until the settings' own `volume` or `muted` is changed."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._path = settings.state_dir / "sound.json"
        self._configured = [settings.volume, settings.muted]
        self._writer = ThreadPoolExecutor(1)  # so that no frame waits for the disk

    def __enter__(self) -> "SoundMemory":
        return self

    def __exit__(self, *error: object) -> None:
        self._writer.shutdown()

    def recall(self) -> Settings:
        with suppress(OSError, ValueError, RecursionError):
            match json.loads(read_file(self._path)):
                case {"format": 1, "volume": int(volume), "muted": bool(muted), "over": self._configured}:
                    sound = {"volume": min(100, max(0, volume)), "muted": muted}
                    return self._settings.model_copy(update=sound)
        return self._settings

    def remember(self, volume: int, muted: bool) -> None:
        """A failed write is dropped: the store already warns of a bad disk."""
        stored = {"format": 1, "volume": volume, "muted": muted, "over": self._configured}
        self._writer.submit(clear_way, self._path)
        self._writer.submit(write_whole, self._path, json.dumps(stored))
