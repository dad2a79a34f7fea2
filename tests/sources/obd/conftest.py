"""A real dongle source on a pseudo-terminal or a TCP socket, with a clock that moves only when told."""

import math
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp

import pytest

from parkplay_host.sources.obd import polling, ports
from parkplay_host.sources.opening import open_source
from tests.support.obd import Clone, over_wifi
from tests.support.waiting import FakeClock, wait_for

NEARLY = 0.002  # seconds


class Drive:
    def __init__(self, clone, signal, vehicle, adapter, **options):
        self.dongle, self.clock, self.hints = clone, FakeClock(), []
        self.source = open_source(signal, vehicle, adapter, self.clock, **options)
        self.source.on_change = lambda: self.hints.append(self.source.verdict().lock)

    @property
    def verdict(self):
        return self.source.verdict()

    def next_round(self):
        """Waits until the source is between two rounds of questions, and returns when the next is due."""
        return wait_for(self.due, every=0.0005)

    def due(self):
        at = self.source._late_at - self.source._pace.late_after
        return self.clock() + NEARLY / 2 < at < math.inf and at

    def run(self, seconds):
        end = self.clock() + seconds
        while (due := self.next_round()) < end + NEARLY:
            self.clock.now = due + 1e-9
        self.clock.now = max(self.clock(), end)
        return self.verdict

    def script(self, steps):
        """Starts, does each step at its second, and gives each change of the lock as (second, kind).

        The step None ends it. A slow dongle moves the clock, and is asked without a pause, so only its own
        thread can keep up.
        """
        clock, steps, locks = self.clock, sorted(steps.items()), []
        began = clock()

        def look():
            if steps and (not locks or locks[-1][1] != self.verdict.lock):
                locks.append((clock() - began, self.verdict.lock))

        def takes(seconds):
            if steps:  # afterwards the clock stands, so the source comes to a pause
                clock.advance(seconds)
                look()
            while steps and clock() - began >= steps[0][0]:
                if step := steps.pop(0)[1]:
                    step()

        def ended():
            if due := self.due():
                takes(due + 1e-9 - clock())
            return not steps

        self.dongle.takes, self.source.on_change = takes, look
        self.source.start()
        wait_for(ended, every=0.0005)
        self.next_round()
        return locks

    def begin_round(self):
        """For a round that isn't going to end well."""
        self.clock.now = self.next_round() + 1e-9

    def park(self):
        self.dongle.shift("P")
        assert self.run(3.6).parked
        self.hints.clear()

    def locks(self, kind):
        """Waits for the hint: the head unit is told, and doesn't have to ask."""
        wait_for(lambda: kind in self.hints)

    def requests_in(self, seconds):
        self.next_round()
        before = len(self.dongle.requests)
        self.run(seconds)
        return len(self.dongle.requests) - before


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(polling, "LOOK_EVERY", 0.001)
    monkeypatch.setattr(polling, "RETRY_AFTER", 0.02)
    monkeypatch.setattr(ports, "READ_TIMEOUT", 0.005)


@pytest.fixture
def plug_in(tmp_path):
    """plug_in(vehicle, ...) gives a started Drive. `profile` is for another than the car's own."""
    with ExitStack() as stack:

        def plug_in(
            vehicle="bmw-mini-obd",
            *,
            wifi=False,
            quirks=(),
            profile=None,
            adapter=None,
            start=True,
            **options,
        ):
            clone = stack.enter_context(Clone(Path(mkdtemp(dir=tmp_path)), vehicle, **dict(quirks)))
            signal, hang_up = stack.enter_context(over_wifi(clone)) if wifi else (clone.signal, None)
            drive = Drive(clone, signal, profile or vehicle, adapter, **options)
            drive.hang_up = hang_up
            if start:
                drive.source.start()
            stack.callback(drive.source.stop)
            return drive

        yield plug_in
