"""The saved game. Each snapshot goes to the database and then to a spare copy, so either can be lost."""

import logging
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..room.table import Table
from .database import Database, Unusable
from .folder import make_folder, set_aside
from .recovery import Damage, recover
from .row import Row
from .spare import Spare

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
        found = recover(self._database, self._spare)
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
        except Unusable as error:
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
