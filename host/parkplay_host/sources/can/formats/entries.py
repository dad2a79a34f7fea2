"""What reading a recording gives, whatever its format, and the limits on what it may hold."""

from typing import NamedTuple

from ....common.user_files import MB, show_size
from ....gate.verdict import Objection
from ...frames import CanFrame

# What a recording may hold, as docs/running.md lists it. Its length has no limit, as it is read as a stream.
MOST_BUSES = 100  # the gate keeps each bus's readings apart, and looks through them all for every frame
# Between one frame and the next:
MOST_ENTRIES = 100_000  # lines, or a BLF file's blocks and objects
MOST_DAMAGED = 10_000  # lines among those, which take longer to read
MOST_BYTES = 16 * MB


class Break(NamedTuple):
    """A place in a recording that can't be read. It may have been a frame that said Drive."""

    reason: str
    ends_file: bool = False  # it is cut off here, or nothing more of it can be read

    @property
    def fault(self) -> Objection:
        return "garbled", f"in the recording, {self.reason}"


# A frame with the time that the file gives it, or a break; and its place in the file, counted from 1.
Entry = tuple[int, CanFrame | Break]


class CannotJudge(Exception):
    """The file as a whole is of no use. The message says why."""


class PastLimit(Exception):
    """The message says which. Unlike a damaged line, this ends the reading."""


class SinceLastFrame:
    """Counts what is read in search of the next frame, so that the search always ends soon."""

    def __init__(self, entries_name: str) -> None:
        self._entries_name = entries_name
        self.reset()

    def reset(self) -> None:
        self._entries = self._damaged = self._bytes = 0

    def count(self, size: int = 0) -> None:
        """One more entry, of this many bytes."""
        self._entries += 1
        self._bytes += size
        if self._entries > MOST_ENTRIES:
            raise PastLimit(f"more than {MOST_ENTRIES:,} {self._entries_name} in a row hold no CAN frame")
        if self._bytes > MOST_BYTES:
            raise PastLimit(f"more than {show_size(MOST_BYTES)} in a row hold no CAN frame")

    def count_damage(self) -> None:
        self._damaged += 1
        if self._damaged > MOST_DAMAGED:
            raise PastLimit(f"more than {MOST_DAMAGED:,} lines in a row can't be read")
