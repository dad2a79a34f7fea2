"""The saved game. Each snapshot goes to the database and then to a spare copy, so either can be lost."""

import json
import logging
import os
import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ..common.errors import BadInput
from ..room.table import Table
from .database import FORMAT, BrokenDatabase, Database, Row
from .folder import clear_way, make_folder, read_file, set_aside, write_whole

Damage = Literal["recovered", "moves_lost"]  # every accepted move came back; some may be gone

log = logging.getLogger(__name__)


class Saved(NamedTuple):
    table: Table | None
    damage: Damage | None


class Store:
    """`read` changes nothing on disk. Writing belongs to one thread, after `open`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._database = Database(folder / "game.sqlite")
        self._spare = Spare(folder / "game.spare.json")
        self._loss_marker = folder / "moves-lost"  # there until the players have been told
        self._unsaved_marker = folder / "moves-unsaved"  # there while the disk refuses the latest moves
        self._loss_told = self._may_be_marked = False
        self._latest: Row | None = None
        self._on_disk = b""  # the newest snapshot that reached the disk
        self._in_database = 0  # the number of its newest row
        self._must_set_aside = False
        self._just_replaced = False  # the database was given up, and its successor has no row yet

    def read(self) -> Saved:
        """The newest good snapshot. Raises BadInput for a newer format."""
        found = _recover(self._database, self._spare)
        self._latest, self._in_database = found.row, found.in_database
        self._on_disk = found.row.body if found.row else b""
        return Saved(found.table, found.damage)

    def open(self) -> Saved:
        """Sets a damaged database aside. A loss is reported at every start until `note_loss_told`."""
        table, damage = self.read()
        if damage == "moves_lost":
            with suppress(OSError):
                self._loss_marker.touch()
        if damage:
            outcome = "no move was lost" if damage == "recovered" else "the last moves may be lost"
            self._give_up_database(outcome if table else "no good snapshot was found, so its moves are lost")
        with suppress(OSError):
            if self._unsaved_marker.is_file():  # it was stopped before the disk had recovered
                damage, self._may_be_marked = "moves_lost", True
                self._unsaved_marker.replace(self._loss_marker)
        with suppress(OSError):
            damage = "moves_lost" if self._loss_marker.is_file() else damage
        return Saved(table, damage)

    def note_loss_told(self) -> None:
        """For any thread. It reaches the disk with the next write, or on closing."""
        self._loss_told = True

    def write(self, snapshot: dict[str, object]) -> None:
        """On disk twice when it returns. Raises OSError or sqlite3.Error."""
        row = self._latest = Row.of(self._latest.number + 1 if self._latest else 1, snapshot)
        self._unmark_told_loss()
        try:
            self._add(row)
        except (OSError, sqlite3.Error):
            with suppress(OSError):  # it needs less room than the database
                self._spare.replace(row, self._in_database)
                self._note_on_disk(row)
            if snapshot["match"] and row.body != self._on_disk:
                self._may_be_marked = True
                with suppress(OSError):  # an empty file fits on a full disk
                    self._unsaved_marker.touch()
            raise
        self._in_database, self._just_replaced = row.number, False
        self._note_on_disk(row)
        self._spare.overwrite(row)

    def close(self) -> None:
        self._unmark_told_loss()
        self._database.close()

    def _note_on_disk(self, row: Row) -> None:
        self._on_disk = row.body
        if self._may_be_marked:
            with suppress(OSError):
                self._unsaved_marker.unlink(missing_ok=True)
                self._may_be_marked = False

    def _add(self, row: Row) -> None:
        if self._must_set_aside:
            self._set_aside()
        if row.number == 1:  # without a spare, a power cut in the first write would look like a loss
            make_folder(self.folder)
            self._spare.replace(row, 0)
        try:
            self._database.add(row)
        except BrokenDatabase as error:
            if self._just_replaced:  # yet another would fare no better
                raise
            self._give_up_database(f"it can't be written ({error})")
            self._add(row)

    def _give_up_database(self, outcome: str) -> None:
        self._must_set_aside, self._just_replaced, self._in_database = True, True, 0
        try:
            fate = f"It was set aside in {self._set_aside()}."
        except OSError as error:
            fate = f"It can't be set aside yet: {error.strerror}."
        log.warning("The saved game in %s is damaged; %s. %s", self.folder, outcome, fate)

    def _set_aside(self) -> Path:
        files = self._database.files()
        if self._latest:
            self._spare.replace(self._latest, 0)  # first, or a power cut just now would lose this too
        elif os.path.lexists(self._spare.path):
            files.append(self._spare.path)
        aside = set_aside(*files) if files else self.folder
        self._must_set_aside = False
        return aside

    def _unmark_told_loss(self) -> None:
        if self._loss_told:
            self._loss_told = False
            with suppress(OSError):
                self._loss_marker.unlink()


# A second copy of the newest snapshot, in a JSON file beside the database.

BLOCK = 4096  # bytes. The file is padded to whole blocks, since a change of size costs the disk more writes

_sync = getattr(os, "fdatasync", os.fsync)  # the first leaves out the file's date, but only Linux has it


class SpareContents(NamedTuple):
    row: Row | None = None
    format: int | None = None
    in_database: int = 0  # the number of the newest row that the database had by then
    up_to_date: bool = False  # it was written at every move. One without a seal may lag by five seconds


class Spare:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> SpareContents:
        try:
            fields = json.loads(read_file(self.path))
        except (OSError, ValueError, RecursionError):
            return SpareContents()
        match fields:
            case {"format": int(format), "number": int(number), "checksum": int(checksum), "body": str(body)}:
                row = Row(number, checksum, body.encode(errors="replace"))
                if "seal" not in fields:
                    return SpareContents(row, format, number)
                in_database = fields.get("in_database")
                if isinstance(in_database, int) and fields["seal"] == _seal(row, in_database):
                    return SpareContents(row, format, in_database, up_to_date=True)
                return SpareContents(format=format)
            case {"format": int(format)}:
                return SpareContents(format=format)
        return SpareContents()

    def overwrite(self, row: Row) -> None:
        """Costs a block or two, but a power cut can tear it: only for a row that the database already has."""
        if not (self.path.is_file() and os.access(self.path, os.R_OK | os.W_OK)):
            clear_way(self.path)
            self.path.unlink(missing_ok=True)
            self.path.touch()
        text = _text(row, row.number).encode()
        with self.path.open("r+b") as file:
            file.write(text)
            if os.fstat(file.fileno()).st_size > len(text):
                file.truncate()
            file.flush()
            _sync(file.fileno())

    def replace(self, row: Row, in_database: int) -> None:
        """For when this may be the only good copy."""
        clear_way(self.path)
        write_whole(self.path, _text(row, in_database))


def _text(row: Row, in_database: int) -> str:
    fields = {"format": FORMAT, "number": row.number, "checksum": row.checksum, "in_database": in_database}
    text = json.dumps(fields | {"seal": _seal(row, in_database), "body": row.body.decode()})
    return text + " " * (-len(text) % BLOCK)


def _seal(row: Row, in_database: int) -> int:
    """A checksum of the numbers, since the row's own covers only its body."""
    return zlib.crc32(f"{row.number} {row.checksum} {in_database}".encode())


# Finding the newest good snapshot in the database and the spare, and judging whether moves were lost.


class _Recovered(NamedTuple):
    row: Row | None  # with the highest number in use, so that the next can count on from it
    table: Table | None
    in_database: int  # the number of the database's newest good row
    damage: Damage | None


class _Good(NamedTuple):
    row: Row
    table: Table


def _recover(database: Database, spare: Spare) -> _Recovered:
    """Changes nothing on disk. Raises BadInput for a newer format."""
    contents, copy = database.read(), spare.read()
    stored, copied = _last_good(contents.rows), _last_good([copy.row] if copy.row else [])
    good = [one for one in (copied, stored) if one]
    _refuse_newer({database.path: contents.format, spare.path: copy.format}, readable=bool(good))
    in_database = stored.row.number if stored else 0

    last_row_bad = contents.rows[-1:] != ([stored.row] if stored else [])
    unreadable = contents.rows_missing or last_row_bad
    if copied:
        behind = in_database < copy.in_database and bool(database.files())
    else:
        behind = not stored and os.path.lexists(spare.path)

    # Even a spare that lagged was brought up to date by a clean stop, which leaves no log. But if a sound
    # database is behind it, the log was there and has gone missing.
    stopped_cleanly = not os.path.lexists(database.log) and (contents.faulty or unreadable)
    spare_has_all = copied and (copy.up_to_date or stopped_cleanly) and _keeps_up(copied, stored)

    damage: Damage | None = None
    if (behind or unreadable or contents.log_cut_short) and not spare_has_all:
        damage = "moves_lost"
    elif behind or unreadable or contents.faulty:
        # A log that is cut short isn't enough here: a move is accepted only once the spare has it too, so
        # unless the database is behind the spare, that write was never promised to anyone.
        damage = "recovered"

    if not good:
        return _Recovered(None, None, 0, damage)
    # The step comes first because a checksum covers it, and none covers a row's number.
    row, table = max(good, key=lambda one: (one.table.step, one.row.number))
    return _Recovered(row._replace(number=max(one.row.number for one in good)), table, in_database, damage)


def _last_good(rows: list[Row]) -> _Good | None:
    return next((_Good(row, table) for row in reversed(rows) if (table := row.table())), None)


def _keeps_up(copied: _Good, stored: _Good | None) -> bool:
    """A power cut between the two writes leaves the spare one behind, but never more."""
    return not stored or stored.row.number <= copied.row.number + 1 or stored.row.body == copied.row.body


def _refuse_newer(stated: dict[Path, int | None], *, readable: bool) -> None:
    """`stated` has each file's format number. `readable` says that one of them holds a good snapshot.

    A higher number is taken for damage only where one flipped bit explains all that was found.
    """
    for path, number in stated.items():
        if number is None or number <= FORMAT:
            continue
        in_every_file = set(stated.values()) == {number}
        if (number ^ FORMAT).bit_count() > 1 or in_every_file or not readable:
            raise BadInput(
                f"{path} was saved by a newer Parkplay (format {number}; this one reads up to {FORMAT}) "
                "and is left untouched; update Parkplay, or use another --state-dir"
            )
