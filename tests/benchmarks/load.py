"""What a head unit must put up with: a busy bus, and other programs on its cores."""

import gc
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from parkplay_host.common.clock import now
from parkplay_host.rig.car import PretendCar, slcan_line
from parkplay_host.rig.encoding import counted, driving, encode
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.profiles.profile import load_profile

from .tables import parkplay_at_1080p

VEHICLE = "hyundai-ev"  # its timeouts of 200 ms are the shortest of any built-in car's
FRAMES_A_SECOND = 4000
BUSY_PROCESSES = 8

# It ends by itself, in case the benchmark is killed.
_SPIN = "import time\nend = time.monotonic() + 600\nwhile time.monotonic() < end: pass"


class BusyBus(threading.Thread):
    """The gear and the speed every 10 ms, among 38 other ids. What is due is handed over `every` seconds."""

    def __init__(self, car, every):
        super().__init__(daemon=True)
        self.park, self.drive = _cycle({}), _cycle(driving(load_profile(VEHICLE)))
        self.signal, self.device = car.signal, car.device
        self.sent, self.longest_gap, self.going = 0, 0.0, True
        self._car, self._every, self._lines = car, every, self.park
        self._mutex = threading.Lock()

    def shift(self, lines):
        """Returns the time at which the first frame that says so was sent."""
        with self._mutex:
            self._lines = lines
            return self._car.write(lines[0])

    def run(self):
        began = last = now()
        while self.going:
            with self._mutex:
                lines, due = self._lines, int((now() - began) * FRAMES_A_SECOND)
                at = self._car.write(b"".join(lines[n % len(lines)] for n in range(self.sent, due)))
            self.sent, self.longest_gap, last = due, max(self.longest_gap, at - last), at
            time.sleep(self._every - (now() - began) % self._every)


def _cycle(values):
    """Lines that repeat after 40 ms, in which the speed's counter goes round."""
    profile = load_profile(VEHICLE)
    ours, counters = encode(profile, values), [signal.counter for signal in profile.signals if signal.counter]
    others = [CanFrame(0, "", 0x500 + n, False, bytes(range(8))) for n in range(FRAMES_A_SECOND // 100 - 2)]
    return [slcan_line(counted(frame, counters, step)) for step in range(4) for frame in [*ours, *others]]


@contextmanager
def busy_bus(every=0.001):
    """Behind a pretend slcan adapter."""
    # The car and the phones run in this process. A full collection here would silence the bus past a signal's
    # timeout on a busy machine, and be counted as the phones' delay.
    gc.freeze()
    with TemporaryDirectory() as folder, PretendCar(Path(folder)) as car:
        bus = BusyBus(car, every)
        bus.start()
        try:
            yield bus
        finally:
            bus.going = False
            bus.join()


def parkplay_on(bus):
    return parkplay_at_1080p("--vehicle", VEHICLE, "--adapter", "sleep_after_open=0", signal=bus.signal)


@contextmanager
def busy_processes(count=BUSY_PROCESSES):
    with ExitStack() as stack:
        for _ in range(count):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", _SPIN])).kill)
        yield
