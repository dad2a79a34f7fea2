"""An owner who types at a command, on a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
from contextlib import suppress

from .command import PARKPLAY
from .waiting import wait_for


class Owner:
    """Reads the screen, and types. A context manager."""

    def __init__(self, *flags, command="setup"):
        self._keyboard, terminal = os.openpty()
        self.process = subprocess.Popen(
            [PARKPLAY, *command.split(), *map(str, flags)],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            # Tests that run as a shell's background job would hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(terminal)
        self._screen, self._read = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
        print(self.screen)

    @property
    def screen(self):
        """Without colors, and with wrapped lines joined."""
        with suppress(OSError):
            while select.select([self._keyboard], [], [], 0)[0]:
                self._screen += os.read(self._keyboard, 4096)
        return " ".join(re.sub(r"\x1b\[\d+m", "", self._screen.decode(errors="replace")).split())

    def sees(self, text):
        self._read = wait_for(lambda: self.screen.find(text, self._read) + 1, 60) - 1 + len(text)

    def answers(self, question, answer=""):
        self.sees(question)
        os.write(self._keyboard, f"{answer}\n".encode())

    def picks(self, port):
        self.answers("with the ignition on?", "y")
        self.answers("another port's name", port)

    def shifts(self, shift, letters="PRNDP"):
        for letter in letters:
            self.sees(f"Shift to {letter}")
            shift(letter)
            self.answers("press Enter")

    def switches(self, position, switch, outcome):
        self.sees(f"switch it {position}, then")
        switch()
        self.answers("press Enter")
        self.sees(outcome)

    def status(self):
        return wait_for(lambda: self.screen and self.process.poll() is not None) and self.process.returncode
