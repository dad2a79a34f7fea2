"""Scripted browser tables, and the processes that draw for them."""

from contextlib import asynccontextmanager, suppress

import psutil

from parkplay_host.rig.viewers import ScriptedWatcher

from .waiting import eventually


class RecordingWatcher(ScriptedWatcher):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.heard = []
        self.on_message = self.heard.append

    def of_type(self, type):
        return [message for message in self.heard if isinstance(message, dict) and message["type"] == type]

    @property
    def pictures(self):
        return [message for message in self.heard if isinstance(message, bytes)]

    async def says(self, words):
        await eventually(lambda: words in " ".join(self.look.get("words", ())))


@asynccontextmanager
async def watching(url, *size):
    watcher = RecordingWatcher(url, *size)
    await watcher.connect()
    try:
        yield watcher
    finally:
        await watcher.close()


def drawing_processes(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):
            found += [child] * ("parkplay_host.display.remote.drawing" in child.cmdline())
    return found
