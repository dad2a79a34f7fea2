"""Keeping ALSA's and Wayland's complaints about missing devices out of the terminal."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STDERR = 2
_MESSAGES = re.compile(rb"^(ALSA lib |error: XDG_RUNTIME_DIR ).*\n", re.MULTILINE)


@contextmanager
def without_driver_messages() -> Iterator[None]:
    """The drivers write straight to standard error, so all of it is caught, and the rest passed on."""
    with ExitStack() as stack:
        with suppress(OSError):  # no temporary folder, or no stderr: then let them talk
            caught = stack.enter_context(tempfile.TemporaryFile())
            real = os.dup(_STDERR)

            @stack.callback
            def pass_on() -> None:
                os.dup2(real, _STDERR)
                os.close(real)
                caught.seek(0)
                with suppress(OSError):
                    os.write(_STDERR, _MESSAGES.sub(b"", caught.read()))

            os.dup2(caught.fileno(), _STDERR)
        yield
