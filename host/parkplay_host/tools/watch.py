"""Following the gate: each change of its verdict, with what the signals said."""

import logging
import threading
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ..common.clock import now
from ..gate.gate import HOLD_SECONDS
from ..gate.verdict import Verdict
from ..sources.source import Source

# Seconds
LOOK_EVERY = 0.1
ADVISE_AFTER = 3.0

log = logging.getLogger(__name__)


class Heard(NamedTuple):
    """What a signal last said, and how many seconds ago."""

    value: str
    age: float


class Moment(NamedTuple):
    t: float  # seconds from the beginning
    verdict: Verdict
    signals: dict[str, Heard | None]

    def differs_from(self, earlier: "Moment | None") -> bool:
        return not earlier or _differ(self.verdict, earlier.verdict)


def _differ(one: Verdict, other: Verdict) -> bool:
    return one.lock != other.lock or one.staying != other.staying


def follow(source: Source) -> Iterator[Moment]:
    """The source must not have been started."""
    if source.can_shift:  # it changes only at a head unit's keys, so there is nothing to wait for
        return iter([_moment(source, source.verdict(), 0.0, 0.0)])
    if verdicts := source.fast_forward():
        return _follow_recorded(source, verdicts)
    return _follow_live(source)


def _follow_recorded(source: Source, verdicts: Iterator[tuple[float, Verdict]]) -> Iterator[Moment]:
    """At full speed: the start, then each change at the very time that it would have come."""
    shown, at = None, 0.0
    for at, verdict in verdicts:
        if not shown or _differ(verdict, shown.verdict):
            yield (shown := _moment(source, verdict, at, at))
    if advice := source.advice():
        log.warning("%s", advice)
    elif at < HOLD_SECONDS:
        log.warning("The recording spans %.3f s, too short to judge. (candump -td can't be used.)", at)


def _follow_live(source: Source) -> Iterator[Moment]:
    """Every change, however brief, and the state in between several times a second. It never ends."""
    moments: SimpleQueue[Moment] = SimpleQueue()
    in_order = threading.Lock()
    opened_at: float | None = None

    def look() -> None:
        nonlocal opened_at
        with in_order:
            at = now()
            if opened_at is None and source.opened.is_set():
                opened_at = at
            moments.put(_moment(source, source.verdict(), at, at - (opened_at or at)))

    look()
    source.on_change = look
    source.start()
    advised = False
    try:
        while True:
            try:
                moment = moments.get(timeout=LOOK_EVERY)
            except Empty:
                look()
                continue
            yield moment
            if not advised and moment.t >= ADVISE_AFTER and moment.verdict.lock not in ("adapter", "hung"):
                advised = True
                if advice := source.advice():
                    log.warning("%s", advice)
    finally:
        source.stop()


def _moment(source: Source, verdict: Verdict, at: float, t: float) -> Moment:
    signals = {
        name: None if finding is None else Heard(finding.shown, max(0.0, at - finding.at))
        for name, finding in source.findings().items()
    }
    return Moment(t, verdict, signals)
