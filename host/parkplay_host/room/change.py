"""What a handler returns. The room works out from it alone what to save, to show and to answer."""

from collections.abc import Sequence
from typing import NamedTuple

from parkplay_engine import Event

from ..protocol.replies import Reply
from .feed import PlayerEvent


class Change(NamedTuple):
    """Every change is shown. It is also saved, unless the handler says that there is no need."""

    stored: bool = True
    events: Sequence[Event | PlayerEvent] = ()
    forgets_events: bool = False  # the earlier ones name seats of a deal that is gone
    record: dict[str, object] | None = None  # of a round that has just ended
    holds_move: bool = False  # the command's move has to wait, and so has its reply
    held_reply: Reply | None = None  # for the move that was waiting until now
