"""`parkplay gate watch`: each change of the verdict, with what the signals said."""

import json
import logging
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TextIO

import click

from ..common.clock import now
from ..gate.gate import HOLD_SECONDS
from ..gate.verdict import Verdict
from ..sources.opening import open_source
from ..sources.source import Source
from .options import json_option, signal_options, stay_parked_option

# Seconds
LOOK_EVERY = 0.1
ADVISE_AFTER = 3.0

WIPE_LINE = "\r\x1b[K"

log = logging.getLogger(__name__)


class Heard(NamedTuple):
    """What a signal last said, and how many seconds ago."""

    value: str
    age: float


class GateSample(NamedTuple):
    """The gate and its signals at one time."""

    t: float  # seconds from the beginning
    verdict: Verdict
    signals: dict[str, Heard | None]


@click.command()
@signal_options
@stay_parked_option
@json_option
def watch(config: Path | None, as_json: bool, **flags: Any) -> None:
    """Print each change of the gate, with its reason.

    With --json there is a line at the start and one for each change: t (seconds since the source opened, or
    since a recording's first data frame), parked, reason, lock (its kind, or null), car_off (only while it
    is), and signals, each with its value and its age in seconds, or null until it is heard.
    """
    from ..settings import load_settings

    settings = load_settings(config, flags)
    source = open_source(
        settings.signal, settings.vehicle, settings.adapter, stay_minutes=settings.stay_parked
    )
    samples = follow(source)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # the usual way to end a live watch
        (print_json if as_json else print_for_person)(samples, sys.stdout)


# Following the gate


def follow(source: Source) -> Iterator[GateSample]:
    """The source must not have been started."""
    if source.can_shift:  # it changes only at a head unit's keys, so there is nothing to wait for
        return iter([_sample(source, source.verdict(), 0.0, 0.0)])
    if verdicts := source.fast_forward():
        return _follow_recorded(source, verdicts)
    return _follow_live(source)


def _follow_recorded(source: Source, verdicts: Iterator[tuple[float, Verdict]]) -> Iterator[GateSample]:
    """At full speed: the start, then each change at the very time that it would have come."""
    shown, at = None, 0.0
    for at, verdict in verdicts:
        if not shown or _differ(verdict, shown.verdict):
            yield (shown := _sample(source, verdict, at, at))
    if advice := source.advice():
        log.warning("%s", advice)
    elif at < HOLD_SECONDS:
        log.warning("The recording spans %.3f s, too short to judge. (candump -td can't be used.)", at)


def _follow_live(source: Source) -> Iterator[GateSample]:
    """Every change, however brief, and the state in between several times a second. It never ends."""
    samples: SimpleQueue[GateSample] = SimpleQueue()
    in_order = threading.Lock()
    opened_at: float | None = None

    def look() -> None:
        nonlocal opened_at
        with in_order:
            at = now()
            # A dongle is heard before it counts as open, since it is timed first.
            if opened_at is None and (source.opened.is_set() or any(source.findings().values())):
                opened_at = at
            samples.put(_sample(source, source.verdict(), at, at - (opened_at or at)))

    look()
    source.on_change = look
    source.start()
    advised = False
    try:
        while True:
            try:
                sample = samples.get(timeout=LOOK_EVERY)
            except Empty:
                look()
                continue
            yield sample
            if not advised and sample.t >= ADVISE_AFTER and sample.verdict.lock not in ("adapter", "hung"):
                advised = True
                if advice := source.advice():
                    log.warning("%s", advice)
    finally:
        source.stop()


def _sample(source: Source, verdict: Verdict, at: float, t: float) -> GateSample:
    signals = {
        name: None if finding is None else Heard(finding.shown, max(0.0, at - finding.at))
        for name, finding in source.findings().items()
    }
    return GateSample(t, verdict, signals)


def _differ(one: Verdict, other: Verdict) -> bool:
    return one.lock != other.lock or one.staying != other.staying


# Printing


def print_json(samples: Iterable[GateSample], out: TextIO) -> None:
    for sample, changed in _with_changes(samples):
        if changed:
            line = {
                "t": round(sample.t, 3),
                "parked": sample.verdict.parked,
                "reason": sample.verdict.reason,
                "lock": sample.verdict.lock,
                "signals": {
                    name: heard and {"value": heard.value, "age": round(heard.age, 3)}
                    for name, heard in sample.signals.items()
                },
            }
            if sample.verdict.car_off:
                line["car_off"] = True
            print(json.dumps(line), file=out, flush=True)


def print_for_person(samples: Iterable[GateSample], out: TextIO) -> None:
    """A line for each change. On a terminal, a last line follows the signals as they come."""
    wipe = WIPE_LINE if out.isatty() else ""
    try:
        for sample, changed in _with_changes(samples):
            state = f"{sample.t:9.3f} s  {'PARKED' if sample.verdict.parked else 'LOCKED'}"
            if changed:
                print(f"{wipe}{state}  {sample.verdict.reason}  {_signals(sample)}".rstrip(), file=out)
            if wipe:
                status = f"{state}  {_signals(sample)}"[: shutil.get_terminal_size().columns - 1]
                print(f"{wipe}{status}\r", end="", file=out)
            out.flush()
    finally:
        print(wipe, end="", file=out)


def _signals(sample: GateSample) -> str:
    said = [
        f"{name} {heard.value}, {heard.age * 1000:.0f} ms old" if heard else f"{name} not heard"
        for name, heard in sample.signals.items()
    ]
    return f"[{'; '.join(said)}]" if said else ""


def _with_changes(samples: Iterable[GateSample]) -> Iterator[tuple[GateSample, bool]]:
    last: Verdict | None = None
    for sample in samples:
        yield sample, last is None or _differ(sample.verdict, last)
        last = sample.verdict
