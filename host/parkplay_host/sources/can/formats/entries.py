"""What reading a file gives, whatever its format."""

from typing import NamedTuple

from ....gate.verdict import Objection
from ..frame import CanFrame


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
