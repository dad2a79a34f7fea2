"""Parkplay's rules as a library: no I/O, no clock, no global randomness.

The names exported here are the public API; the modules behind them are not. The head unit takes
whatever else it needs from `for_host`.
"""

from .bots import Bot
from .cards import COLORS, color_of
from .decks import DECK, points
from .events import Event
from .moves import Move
from .record import Record
from .record_json import BadRecord
from .record_reader import read_record
from .refusals import IllegalMove
from .round import Round
from .rules import BadRules, Rules
from .state import Outcome
from .view import View

__all__ = [
    "COLORS",
    "DECK",
    "BadRecord",
    "BadRules",
    "Bot",
    "Event",
    "IllegalMove",
    "Move",
    "Outcome",
    "Record",
    "Round",
    "Rules",
    "View",
    "color_of",
    "points",
    "read_record",
]
