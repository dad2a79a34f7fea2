"""Rolling counters, and a gateway that repeats its last frame."""

from random import Random

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.can.decoder import Decoder
from parkplay_host.sources.frames import CanFrame, error_frame
from parkplay_host.sources.profiles.profile import load_profile

DBC = """\
BO_ 256 Gearbox: 8 Car
 SG_ Lever : 0|8@1+ (1,0) [0|0] "" Car
 SG_ Count : 8|8@1+ (1,0) [0|0] "" Car
BO_ 512 Motion: 8 Car
 SG_ Speed : 0|8@1+ (1,0) [0|0] "" Car
 SG_ Count : 8|8@1+ (1,0) [0|0] "" Car
"""
PROFILE = """\
dbc = "car.dbc"
gear = { signal = "Gearbox.Lever", counter = "Gearbox.Count", parked = 1, off = 7, timeout_ms = 600 }
speed = { signal = "Motion.Speed", counter = "Motion.Count", unit = "km/h", timeout_ms = 200 }
"""
GEAR, SPEED = 256, 512
PARK, DRIVE, OFF = 1, 4, 7
STEP = 1 / 16  # seconds


def load(folder, dbc=DBC):
    (folder / "car.dbc").write_text(dbc)
    (folder / "car.toml").write_text(PROFILE)
    return load_profile(str(folder / "car.toml")).signals


class Bus:
    """A car that may stay parked for a minute. Each message is "live", "frozen" or None, for silent."""

    def __init__(self, signals):
        self.decoder, self.now, self.counts = Decoder(signals, stay=60), 0.0, {}

    @property
    def verdict(self):
        return self.decoder.gate.verdict(self.now)

    def send(self, id, *data, bus="0"):
        self.decoder.hear(CanFrame(self.now, bus, id, False, bytes(data)), self.now)

    def say(self, id, value, how, bus="0"):
        if how:
            self.counts[id, bus] = count = self.counts.get((id, bus), 0) + (how == "live")
            self.send(id, value, count % 256, bus=bus)

    def run(self, seconds, gear="live", speed="live", lever=PARK, also=lambda: None):
        """Returns the verdict after each step."""
        verdicts = []
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            self.say(GEAR, lever, gear)
            self.say(SPEED, 0, speed)
            also()
            verdicts.append(self.verdict)
        return verdicts


@pytest.fixture(scope="module")
def signals(tmp_path_factory):
    return load(tmp_path_factory.mktemp("car"))


@pytest.fixture
def bus(signals):
    bus = Bus(signals)
    assert bus.run(1.25)[-1].parked
    return bus


@pytest.mark.parametrize(("frozen", "steps_open"), [("gear", 9), ("speed", 3)])
def test_a_stuck_counter_locks_at_the_timeout_and_a_moving_one_opens_after_a_new_hold(
    bus, frozen, steps_open
):
    verdicts = bus.run(3, **{frozen: "frozen"})
    assert [verdict.lock for verdict in verdicts] == [None] * steps_open + ["silent"] * (48 - steps_open)
    assert verdicts[-1].reason.startswith(f"the {frozen} signal has a stuck counter")
    assert not any(verdict.car_off for verdict in verdicts)
    assert [verdict.lock for verdict in bus.run(1.0625)] == ["settling"] * 16 + [None]


@pytest.mark.parametrize("frozen", [("gear",), ("speed",), ("gear", "speed")], ids=str)
def test_a_signal_does_not_count_until_its_counter_has_moved(signals, frozen):
    bus, hows = Bus(signals), dict.fromkeys(frozen, "frozen")
    verdicts = bus.run(3, **hows) + bus.run(1, None, None)
    assert [verdict.lock for verdict in verdicts] == ["starting"] + ["silent"] * 63
    assert f"stuck counter, {'Gearbox' if 'gear' in frozen else 'Motion'}.Count" in verdicts[47].reason
    assert [verdict.lock for verdict in bus.run(1.0625)] == ["settling"] * 16 + [None]


def test_the_very_first_frame_can_object(signals):
    assert Bus(signals).run(STEP, lever=DRIVE)[-1].lock == "gear"


def test_a_frame_with_a_stuck_counter_can_object_but_cannot_take_that_back(bus):
    bus.say(GEAR, DRIVE, "frozen")
    assert bus.verdict.lock == "gear"
    assert {verdict.lock for verdict in bus.run(2, gear="frozen")} == {"gear", "silent"}


def test_frames_that_come_twice_lock_nothing(bus):
    since = bus.verdict.since
    verdicts = bus.run(2, also=lambda: bus.say(SPEED, 0, "frozen"))
    assert {(verdict.lock, verdict.since) for verdict in verdicts} == {(None, since)}
    bus.run(STEP)
    assert bus.run(1, None, None)[-1].staying


def test_a_frame_too_short_for_the_counter_can_only_object(signals, bus):
    fresh = Bus(signals)
    assert "stuck counter" in fresh.run(2, gear=None, also=lambda: fresh.send(GEAR, PARK))[-1].reason
    assert "stuck counter" in bus.run(1, gear=None, also=lambda: bus.send(GEAR, PARK))[-1].reason
    bus.send(GEAR, DRIVE)
    assert bus.verdict.lock == "gear"


def test_each_bus_has_its_own_count(bus):
    bus.counts[GEAR, "1"] = 100
    bus.run(0.5, also=lambda: bus.say(GEAR, PARK, "live", "1"))

    def frozen_copy():
        bus.say(GEAR, PARK, "frozen", "1")

    assert all(verdict.parked for verdict in bus.run(1, also=frozen_copy))
    assert "stuck counter" in bus.run(1, gear="frozen", also=frozen_copy)[-1].reason


def test_a_gateway_that_is_still_frozen_when_the_adapter_is_back_never_opens(bus):
    bus.decoder.interrupt(("adapter", "lost"), bus.now)
    verdicts = bus.run(3, "frozen", "frozen")
    assert not any(verdict.parked for verdict in verdicts) and "stuck counter" in verdicts[-1].reason


@pytest.mark.parametrize("off", [{"gear": None, "speed": None}, {"gear": None}, {"lever": OFF}], ids=str)
def test_a_stuck_counter_ends_staying_parked_at_once_and_for_good(bus, off):
    assert bus.run(1, **off)[-1].staying
    bus.say(SPEED, 0, "frozen")
    assert not bus.verdict.parked and "stuck counter" in bus.verdict.reason
    assert not any(verdict.parked for verdict in bus.run(3, **off))


@pytest.mark.parametrize(
    "then",
    [{"gear": None, "speed": None}, {"gear": None}, {"gear": "frozen", "lever": OFF}],
    ids=str,
)
def test_what_follows_a_stuck_counter_is_not_the_car_switching_off(bus, then):
    bus.say(GEAR, PARK, "frozen")
    bus.decoder.hear(error_frame(bus.now), bus.now)
    verdicts = bus.run(2, **then)
    assert not any(verdict.car_off for verdict in verdicts)
    assert not verdicts[-1].parked and "stuck counter" in verdicts[-1].reason


def test_a_true_off_value_does_not_begin_a_stay_while_another_signal_is_stuck(bus):
    bus.say(SPEED, 0, "frozen")
    assert not any(verdict.parked for verdict in bus.run(2, lever=OFF))


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_of_events_it_never_stays_while_a_counter_is_stuck(signals, seed):
    random, stays = Random(seed), 0
    for _ in range(25):
        bus, last = Bus(signals), {}
        bus.run(1.25)
        for _ in range(6):
            hows = {name: random.choice(["live", "frozen", None, None]) for name in ("gear", "speed")}
            last |= {name: how for name, how in hows.items() if how}
            verdicts = bus.run(random.choice([STEP, 0.25, 1]), **hows, lever=random.choice([PARK, PARK, OFF]))
            staying = any(verdict.staying for verdict in verdicts)
            assert not (staying and "frozen" in last.values())
            stays += staying
    assert stays


def test_a_counter_on_every_page_guards_a_multiplexed_signal_although_it_comes_round_with_the_pages(tmp_path):
    paged = DBC.replace(" SG_ Lever :", ' SG_ Page M : 16|8@1+ (1,0) [0|0] "" Car\n SG_ Lever m1 :')
    bus = Bus(load(tmp_path, paged))

    def pages():
        for page in (0, 1):
            bus.send(GEAR, PARK, page, page)

    assert bus.run(2, gear=None, also=pages)[-1].parked
    assert "stuck counter" in bus.run(1, gear=None, also=lambda: bus.send(GEAR, PARK, 1, 1))[-1].reason


def test_a_floating_point_counter_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"gear\.counter: it is a floating-point number"):
        load(tmp_path, DBC.replace("8|8", "8|32") + "SIG_VALTYPE_ 256 Count : 1;\n")
