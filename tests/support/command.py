"""Running the real `parkplay` command."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from .waiting import wait_for

PARKPLAY = str(Path(sys.executable).with_name("parkplay"))


def run(*arguments, **options):
    """Run a command to its end."""
    return subprocess.run([PARKPLAY, *map(str, arguments)], capture_output=True, text=True, **options)


class Running:
    """A command in the background, with its output so far. A context manager."""

    def __init__(self, *arguments, env=None, stdin=subprocess.DEVNULL, **options):
        self.process = subprocess.Popen(
            [PARKPLAY, *map(str, arguments)],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | (env or {}),
            **options,
        )
        self.out, self.err = [], []
        streams = [(self.process.stdout, self.out), (self.process.stderr, self.err)]
        self._readers = [threading.Thread(target=_collect, args=pair, daemon=True) for pair in streams]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop(signal.SIGKILL)

    @property
    def urls(self):
        return [line.split()[1] for line in self.out if line.startswith("Join: ")]

    @property
    def url(self):
        """The latest join address, once there is one."""
        wait_for(lambda: self.urls or self.process.poll() is not None)
        assert self.urls, self.stderr
        return self.urls[-1]

    @property
    def stderr(self):
        return "".join(self.err)

    def wait(self, timeout=30):
        status = self.process.wait(timeout)
        for reader in self._readers:
            reader.join(timeout)
        return status

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.wait()


def head_unit(state_dir, *flags, command="play", signal="sim:parked", port=0, headless=True, **options):
    place = ["--bind", "127.0.0.1", "--port", port, "--state-dir", state_dir]
    return Running(command, "--signal", signal, *place, *["--headless"] * headless, *flags, **options)


def _collect(stream, lines):
    with stream:
        for line in stream:
            lines.append(line)
