"""Reading a record from a file, within the limits that docs/running.md lists."""

from pathlib import Path

from parkplay_engine import BadRecord, Record, read_record

from ..common.errors import BadInput
from ..common.user_files import MB, read_text

LARGEST_RECORD = 2 * MB
MOST_MOVES = 50_000  # a very long round has 2,000
LONGEST_NAME = 1000  # characters. The narration repeats a name for every move
LONGEST_COMPLAINT = 400  # characters; it may quote a value of any length


def read_record_file(path: Path) -> Record:
    try:
        record = read_record(read_text(path, LARGEST_RECORD))
    except BadRecord as error:
        complaint = str(error)
        cut = "..." * (len(complaint) > LONGEST_COMPLAINT)
        raise BadInput(f"{path}: {complaint[:LONGEST_COMPLAINT]}{cut}") from None
    if len(record.moves) > MOST_MOVES:
        raise BadInput(f"{path}: moves: there are more than {MOST_MOVES:,}")
    if any(len(name) > LONGEST_NAME for name in record.players):
        raise BadInput(f"{path}: players: a name has more than {LONGEST_NAME:,} characters")
    return record
