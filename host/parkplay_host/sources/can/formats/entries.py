"""What reading a recording gives, whatever its format, and the limits on what it may hold."""

from typing import NamedTuple

from ....common.user_files import KB, MB, show_size
from ....gate.verdict import Objection
from ...frames import CanFrame

# What reading a file gives, whatever its format.


class Found(NamedTuple):
    """A frame, with the time that the file gives it, and where in the file it stands."""

    frame: CanFrame
    unit: str
    number: int


class Break(NamedTuple):
    """A place in a recording that can't be read. It may have been a frame that said Drive."""

    reason: str
    ends_file: bool = False  # it is cut off here, or nothing more of it can be read

    @property
    def fault(self) -> Objection:
        return "garbled", f"in the recording, {self.reason}"


class Unusable(Exception):
    """The file as a whole can't be judged. The message says why."""


# What a recording may hold. Its length has no limit, as it is read as a stream. See docs/running.md.

MOST_BUSES = 100  # the gate keeps each bus's readings apart, and looks through them all for every frame

# Between one frame and the next
MOST_ENTRIES = 100_000  # lines, or a BLF file's blocks and objects
MOST_DAMAGED = 10_000  # lines among those, which take longer to read
MOST_BYTES = 16 * MB

LARGEST_BLOCK = 8 * MB  # of a BLF file, packed or unpacked. Vector's tools write 128 KB
BEST_PACKING = 100  # real frames pack to about a tenth of their size
BEST_GZIP_PACKING = 200  # text packs better, above all long lines of CAN FD
_FREE = 256 * KB  # unpacked bytes before the packing is judged
LONGEST_GZIP_FILLER = 256 * KB  # headers, padding and empty parts in a row
LARGEST_MF4 = 256 * MB  # it is read into memory


class PastLimit(Exception):
    """The message says which. Unlike a damaged line, this ends the reading."""


def check_packing(kind: str, unpacked: int, packed: int, best: int) -> None:
    if unpacked > _FREE + best * packed:
        raise PastLimit(f"the {kind} file unpacks to more than {best} times its size")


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
