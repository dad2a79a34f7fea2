"""A trace stays small however long the recording is, and hides nothing that speaks against Park."""

from random import Random

from parkplay_host.gate.verdict import Verdict
from parkplay_host.rig.results import MOST_REASONS, MOST_STRETCHES, GateTrace
from parkplay_host.sources.frames import CanFrame
from parkplay_host.sources.profiles.profile import load_profile

SIGNALS = load_profile("hyundai-ev").signals


def test_one_frame_of_rolling_shows_among_many_of_jitter():
    trace, random = GateTrace(SIGNALS), Random(1)
    for step in range(20_000):
        raw = 64 if step == 1234 else random.randrange(12)
        trace.hear(CanFrame(step / 100, "0", 0x386, False, raw.to_bytes(2, "little")))
    stretches = trace.lanes[1].stretches
    [rolling] = [each for each in stretches if not each.fits]
    assert len(stretches) <= MOST_STRETCHES and (stretches[0].start, stretches[-1].end) == (0, 199.99)
    assert rolling.value == 2 and rolling.start <= 12.34 <= rolling.end < rolling.start + 1


def test_every_opening_is_kept_however_often_the_reason_changes():
    trace = GateTrace(SIGNALS)
    for step in range(3 * MOST_REASONS):
        trace.note(step, Verdict(("gear", "moving")[step % 2], ""))
    for at, lock in ((5000, None), (5002, "gear"), (5003, "moving")):
        trace.note(at, Verdict(lock, ""))
    assert trace.open_spans() == [(5000, 5002)] and len(trace.changes) == MOST_REASONS + 2
