"""What a report says of the run itself, so that a reader can tell what was tested, on what, and when."""

import hashlib
import os
import platform
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from ...gate.policy import STANDSTILL_KMH
from ...sources.can.frame import show_id
from ...sources.can.signals import CanSignal, PositionSignal
from ...sources.profile import Profile
from ..results import Result

LIMITS = {
    "hold_ms": "Every signal says parked before the gate opens, for",
    "standstill_kmh": "The car stands still below",
    "lock_within_ms": "A lock is complete, unless a step says otherwise, within any timeout plus",
    "deadline_ms": "No lock, whatever its timeout or step, takes longer than",
    "open_within_ms": "The gate opens in Park, unless a step says otherwise, within",
}


class SignalFacts(NamedTuple):
    name: str
    where: str
    parked: str
    timeout_ms: int
    counter: str | None


class FileFacts(NamedTuple):
    path: str
    sha256: str | None  # None for a pipe, which can't be read again


@dataclass
class Report:
    """Make it before the run, since it takes the time and the files' hashes then."""

    command: Literal["test", "check"]
    subject: str  # the vehicle, or the suite
    setup: str  # how the frames reached the gate
    profiles: Sequence[Profile]
    files: Sequence[FileFacts]
    limits: dict[str, float]  # by the keys of LIMITS
    results: Sequence[Result] = ()
    shown: Sequence[str] = ()
    not_shown: Sequence[str] = ()
    strict_failures: Sequence[str] = ()  # those of `not_shown` that fail the run
    version: str = field(default_factory=lambda: version("parkplay"))
    code_sha256: str = field(default_factory=lambda: _code_sha256())
    date: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds"))
    machine: str = field(default_factory=lambda: _machine())

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results) and not self.strict_failures

    @property
    def unit(self) -> str:
        return "scenario" if self.command == "test" else "case"

    @property
    def score(self) -> str:
        score = f"{sum(result.passed for result in self.results)} of {len(self.results)} {self.unit}s passed."
        return score + " The suite leaves too much not shown for --strict." * bool(self.strict_failures)


def hashed(paths: Iterable[Path]) -> list[FileFacts]:
    return [FileFacts(str(path), _sha256(path)) for path in dict.fromkeys(paths)]


def signal_facts(signal: CanSignal) -> SignalFacts:
    field, counter = signal.field, signal.counter
    if question := signal.question:
        where = f"the answer from {question.answer} to {question.request}"
    else:
        where = f"{field.dbc_name}, id {show_id(field.id, field.extended)}"
    if isinstance(signal, PositionSignal):
        accepted = sorted(signal.requirement.accepted - signal.invalid)
        parked = ", ".join(
            f"{raw} ({field.names[raw]})" if raw in field.names else str(raw) for raw in accepted
        )
    else:
        parked = f"below {STANDSTILL_KMH} km/h"
    timeout_ms = round(signal.requirement.timeout * 1000)
    return SignalFacts(signal.name, where, parked, timeout_ms, counter.dbc_name if counter else None)


def _sha256(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _code_sha256() -> str:
    """Of the head unit's source, since many states of it share one version number."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[2].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _machine() -> str:
    system = f"{platform.system()} {platform.release()}, {platform.machine()}, {os.cpu_count()} cores"
    return (
        f"{platform.node()}: {system}; Python {platform.python_version()}, python-can {version('python-can')}"
    )
