"""What a screen has shown, and when."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from ..common.clock import now


class Sighting(NamedTuple):
    at: float
    lock: str | None
    hidden: bool  # locked, with nothing of the game in it


def holds_no_game(view: Mapping[str, Any]) -> bool:
    secrets = view.get("me", {}).keys() - {"id", "claim", "seat"}  # so a new field counts as secret
    return view["phase"] == "locked" and not (view["table"] or view["events"] or secrets)


class Sightings:
    """The table's panel or its sound, the browser table, or one phone. Another thread may take the notes."""

    def __init__(self) -> None:
        self.changes: list[Sighting] = []
        self.view: Mapping[str, Any] = {}

    def see(self, view: Mapping[str, Any]) -> None:
        self.view = view
        self.note(view["lock"], holds_no_game(view))

    def note(self, lock: str | None, hidden: bool, at: float | None = None) -> None:
        if not self.changes or self.changes[-1][1:] != (lock, hidden):
            self.changes.append(Sighting(now() if at is None else at, lock, hidden))

    @property
    def hidden(self) -> bool:
        return bool(self.changes) and self.changes[-1].hidden

    def since(self, moment: float) -> list[Sighting]:
        return [sighting for sighting in self.changes if sighting.at >= moment]

    def gave_reason(self, locks: Container[str], since: float) -> bool:
        """At any time from that moment on."""
        sightings = self.since(since) or self.changes[-1:]
        return any(sighting.hidden and sighting.lock in locks for sighting in sightings)

    def hidden_at(self, since: float) -> float | None:
        return next((sighting.at for sighting in self.since(since) if sighting.hidden), None)
