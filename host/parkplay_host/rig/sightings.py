"""What a screen has shown, and when."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..common.clock import now


class Sighting(NamedTuple):
    at: float
    lock: str | None
    hidden: bool  # locked, with no table, event or card in it


class Sightings:
    """The table's panel, the browser table, or one phone. `see` may be called on another thread."""

    def __init__(self) -> None:
        self.changes: list[Sighting] = []
        self.view: Mapping[str, Any] = {}

    def see(self, view: Mapping[str, Any]) -> None:
        self.view = view
        secrets = view.get("me", {}).keys() - {"id", "claim", "seat"}  # so a new field counts as secret
        hidden = view["phase"] == "locked" and not (view["table"] or view["events"] or secrets)
        self.note(view["lock"], hidden)

    def note(self, lock: str | None, hidden: bool) -> None:
        if not self.changes or self.changes[-1][1:] != (lock, hidden):
            self.changes.append(Sighting(now(), lock, hidden))

    @property
    def hidden(self) -> bool:
        return bool(self.changes) and self.changes[-1].hidden

    def since(self, moment: float) -> list[Sighting]:
        return [sighting for sighting in self.changes if sighting.at >= moment]

    def gave_reason(self, lock: str, since: float) -> bool:
        return any(sighting.lock == lock for sighting in self.since(since))

    def hidden_at(self, since: float) -> float | None:
        return next((sighting.at for sighting in self.since(since) if sighting.hidden), None)
