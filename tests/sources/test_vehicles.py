"""The safety suite that every built-in vehicle must pass.

The positions are written out here a second time, so that a slip in a DBC file can't agree with itself.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby

import cantools
import pytest

from parkplay_host.rig.car import frame_lines
from parkplay_host.sources.obd.answers import answers_for
from parkplay_host.sources.obd.elm327 import read_reply
from parkplay_host.sources.profiles.profile import built_in_vehicles, load_profile
from parkplay_host.sources.profiles.signals import Question
from tests.support.can_logs import candump, changes, open_spells, pack, timed
from tests.support.obd import ANY_CAR, ASKED_CARS, UNRECORDED


@dataclass
class Car:
    lever: tuple  # id, place, the parked value, the period in seconds
    speed: tuple  # id, place, km/h a step
    zero: int = 0
    good: list = field(default_factory=list)  # flags in the speed's frame
    bad: list = field(default_factory=list)  # contents of the speed's frame that are invalid
    rolling: list = field(default_factory=list)  # and those that show movement, though the speed doesn't
    counters: tuple = (None, None)  # their places in the lever's frame and in the speed's
    lengths: tuple = (8, 8)  # of those frames
    also_parked: tuple = ()
    key: str = ""

    def frame(self, which, *contents):
        """The lever's is 0, and the speed's 1. candump marks CAN FD with a second # and a digit of flags."""
        id, length = (self.lever, self.speed)[which][0], self.lengths[which]
        return f"{id}{'##1' if length > 8 else '#'}{pack(*contents, length=length)}"

    def gear(self, raw=None, *more):
        return self.frame(0, (self.lever[1], self.lever[2] if raw is None else raw), *more)

    def motion(self, steps=0, *more):
        return self.frame(1, (self.speed[1], self.zero + steps), *self.good, *more)

    def says(self, raw=None, steps=0):
        return self.gear(raw), self.motion(steps)

    @property
    def parked(self):
        return self.says()

    @property
    def lock(self):
        return "brake" if self.key == "honda-manual" else "gear"


class Asked:
    """A car behind a dongle, with what the shared tests need of a Car. Its "frames" are whole replies."""

    lock, also_parked = "gear", ()

    def __init__(self, key):
        self.key, self.facts = key, (facts := ASKED_CARS[key])
        self.lever = (None, facts.gear_place, facts.positions["P"])
        self.speed = (None, facts.speed_place, facts.kmh_a_step)
        self.zero, self.parked = facts.signed, self.says()

    def says(self, raw=None, steps=0):
        return tuple(self.facts.answers("P" if raw is None else raw, steps).items())

    def changes(self, spells):
        """As `gate watch` would report them. Each of its questions gets every reply that is given."""
        answers, changes = answers_for(load_profile(self.key).signals), []
        for at, (asked, data) in timed(*spells):
            for question in answers.questions:
                reply = read_reply(question, frame_lines(asked, asked.echo + data))
                if reply.answers:
                    answers.hear(question, reply, at, at)
            changes.append((at, answers.gate.verdict(at).lock))
        return [next(same) for _, same in groupby(changes, key=lambda change: change[1])]


HONDA, HYUNDAI = ("158", "7:16B", 0.01), ("386", "0:14L", 0.03125)
HONDA_COUNTER, HYUNDAI_COUNTER = (None, "61:2B"), (None, "14:2L")
HYUNDAI_FD = ("0A0", "64:14L", 0.03125)
CARS = {
    "bmw-e": Car(
        ("1D2", "0:4L", 1, 0.2),
        ("1A0", "0:12L", 0.1),
        bad=[("0:12L", 4095), ("12:3L", 7)],
        counters=("28:4L", "52:4L"),
    ),
    "toyota": Car(("3BC", "13:6B", 32, 1.023), ("0B4", "47:16B", 0.01)),
    "honda": Car(("1A3", "35:4B", 1, 0.1), HONDA, counters=HONDA_COUNTER),
    "honda-cvt": Car(("191", "44:5B", 1, 0.1), HONDA, counters=HONDA_COUNTER),
    "honda-manual": Car(("1C2", "29:2B", 3, 0.02), HONDA, counters=HONDA_COUNTER),
    "hyundai": Car(("367", "32:4L", 0, 0.01), HYUNDAI, counters=HYUNDAI_COUNTER),
    "hyundai-ev": Car(("372", "16:4L", 0, 0.01), HYUNDAI, counters=HYUNDAI_COUNTER),
    "hyundai-canfd": Car(("130", "64:3L", 1, 0.1), HYUNDAI_FD, lengths=(16, 24)),
    "hyundai-canfd-40": Car(("040", "32:3L", 0, 0.1), HYUNDAI_FD, lengths=(32, 24)),
    "hyundai-canfd-70": Car(("070", "60:3L", 0, 0.1), HYUNDAI_FD, lengths=(32, 24)),
    "hyundai-canfd-ev": Car(("035", "192:3L", 0, 0.01), HYUNDAI_FD, lengths=(32, 24)),
    "mazda": Car(("228", "2:3B", 1, 0.1), ("202", "23:16B", 0.01)),
    "nissan-leaf": Car(
        ("11A", "4:4L", 0, 0.01),
        ("284", "39:16B", 0.01),
        rolling=[("7:16B", 1), ("7:16B", 1 << 15)],
        counters=("48:2L", "48:8L"),
        also_parked=(1,),
    ),
    "vw-mqb": Car(
        ("3DC", "40:4L", 5, 0.1), ("0FD", "32:16L", 0.01), bad=[("55:1L", 1)], counters=(None, "8:4L")
    ),
    "tesla-model3": Car(
        ("118", "21:3L", 1, 0.01),
        ("257", "12:12L", 0.08),
        500,
        bad=[("12:12L", 4095)],
        counters=("8:4L", "8:4L"),
    ),
    "ford": Car(
        ("176", "27:4B", 0, 0.1),
        ("415", "7:16B", 0.01),
        good=[("23:2B", 3)],
        bad=[("23:2B", n) for n in range(3)],
        counters=(None, "21:4B"),
    ),
    "gm": Car(("1F5", "27:4B", 1, 0.025), ("3E9", "7:16B", 0.01609344)),
    "subaru": Car(("048", "24:8L", 4, 0.1), ("13A", "12:13L", 0.057)),
}


for_adapters = pytest.mark.parametrize("car", CARS, indirect=True)
for_dongles = pytest.mark.parametrize("car", ASKED_CARS, indirect=True)


@pytest.fixture(params=[*CARS, *ASKED_CARS])
def car(request):
    return (
        Asked(request.param)
        if request.param in ASKED_CARS
        else replace(CARS[request.param], key=request.param)
    )


@pytest.fixture
def watch_as_written(tmp_path):
    def watch(text, vehicle):
        (tmp_path / "drive.log").write_text(text)
        return changes(tmp_path / "drive.log", vehicle)

    return watch


@pytest.fixture
def watch(car, watch_as_written):
    """The car's counters are set running. Its first frames come twice, so that they count at once."""

    def counting(text):
        places = dict(zip((car.lever[0], car.speed[0]), car.counters, strict=True))
        sent = Counter()
        for line in text.splitlines():
            start, data = split(line)
            id = start.split()[-1].partition("#")[0]
            if not places.get(id) or len(data) < 2 * bytes_covered(places[id]):
                yield line
                continue
            for _ in range(1 if sent[id] else 2):
                sent[id] += 1
                count = int(pack((places[id], sent[id]), length=len(data) // 2), 16)
                yield f"{start}{int(data, 16) ^ count:0{len(data)}X}"

    return lambda text, vehicle: watch_as_written("\n".join([*counting(text), ""]), vehicle)


@pytest.fixture
def drive(car, watch):
    """The gate's changes over these spells."""
    return lambda *spells: car.changes(spells) if car.key in ASKED_CARS else watch(candump(*spells), car.key)


@pytest.fixture
def after_park(car, drive):
    """The changes after two seconds in Park, which must have opened the gate."""

    def after_park(*spells):
        changes = drive((2, *car.parked), *spells)
        return changes[changes.index((1.0, None)) + 1 :]

    return after_park


def bits(place):
    return int(place[:-1].split(":")[1])


def out_of_park(car):
    return car.lever[2] ^ (2 if car.also_parked else 1)


def split(frame):
    """All that comes before the data, and the data."""
    return re.fullmatch("(.*##1|.*#)(.*)", frame).groups()


def bytes_covered(*places):
    return len(bytes.fromhex(pack(*((place, -1) for place in places), length=64)).rstrip(b"\0"))


def test_every_built_in_vehicle_is_in_this_suite():
    assert sorted([*CARS, *ASKED_CARS, ANY_CAR]) == list(built_in_vehicles())


@for_adapters
def test_its_dbc_is_well_formed_and_its_evidence_stated(car):
    assert cantools.database.load_file(built_in_vehicles()[car.key].with_suffix(".dbc"), strict=True).messages
    evidence = load_profile(car.key).evidence
    assert "DBC only" in evidence or "real recording with Park" in evidence
    seen_in_park = ("bmw-e", "hyundai", "hyundai-ev", "nissan-leaf", "tesla-model3", "vw-mqb")
    assert ("recording with Park" in evidence) == (car.key in seen_in_park)


def test_it_says_which_models_and_years_it_fits_and_which_it_does_not(car):
    profile = load_profile(car.key)
    assert re.search(r"20\d\d", " ".join(profile.fits)) and profile.does_not_fit
    suggested = re.findall(r"\b(?:use|try|or) ([a-z]+(?:-[a-z0-9]+)+)", " ".join(profile.does_not_fit))
    assert set(suggested) <= set(built_in_vehicles()) - {car.key}


@for_adapters
def test_a_frozen_gateway_locks_where_there_is_a_counter_and_nowhere_else(car, watch_as_written):
    def frames(*counts):
        lever, speed = (
            [(place, count)] * bool(place) for place, count in zip(car.counters, counts, strict=True)
        )
        return car.gear(None, *lever), car.motion(0, *speed)

    signals = load_profile(car.key).signals
    assert [bool(signal.counter) for signal in signals[:2]] == [bool(place) for place in car.counters]
    for which, place in enumerate(car.counters):
        # Up to 2 s both count. Then one stands still, for a second.
        counts = [(min(n, 39), n) if which == 0 else (n, min(n, 39)) for n in range(60)]
        log = candump(*((0.05, *frames(*each)) for each in counts))
        opens = 1.05 if any(car.counters) else 1.0  # the first frame can't show that it is new
        locks = round(1.95 + signals[which].requirement.timeout, 3) if place else None
        assert open_spells(watch_as_written(log, car.key)) == [(opens, locks)]


@for_adapters
def test_a_gateway_that_froze_before_the_start_never_opens_where_there_is_a_counter(car, watch_as_written):
    seen = watch_as_written(candump((10, *car.parked)), car.key)
    assert seen[-1] == ((0.05, "silent") if any(car.counters) else (1.0, None))
    assert bool(open_spells(seen)) != any(car.counters)


@for_dongles
def test_its_years_and_its_evidence_are_stated(car):
    profile = load_profile(car.key)
    assert re.search(r"20\d\d-\d\d", profile.name)
    assert profile.evidence.startswith("no recorded answer" if car.key in UNRECORDED else "real answers")
    inferred = ("hyundai-ioniq5", "hyundai-kia", "ford-2018", "honda-5at")
    assert ("inferred" in profile.evidence) == car.key.startswith(inferred)


@for_adapters
def test_it_opens_and_stays_open_at_the_cars_own_pace(car, watch):
    period = car.lever[3]
    lines = candump((5 * 1.023, car.gear()), period=period) + candump((5, car.motion()), period=0.1)
    [(opens, closes)] = open_spells(watch("".join(sorted(lines.splitlines(True))), car.key))
    assert 1 <= opens <= 1.023 and closes is None


def test_no_other_position_of_the_lever_is_parked(car, after_park):
    each_byte = {
        near ^ raw << shift for raw in range(256) for shift in (0, 8, 16) for near in (0, car.lever[2])
    }
    others = [raw for raw in sorted(each_byte) if raw != car.lever[2] and raw < 1 << bits(car.lever[1])]
    others = [raw for raw in others if raw not in car.also_parked]
    assert after_park(*((0.05, *car.says(raw)) for raw in car.also_parked)) == []
    changes = after_park(*((0.05, *car.says(raw)) for raw in others))
    assert changes[0] == (2.0, car.lock)
    assert {lock for _, lock in changes} <= {car.lock, "invalid"}


@for_adapters
def test_the_bits_around_its_signals_do_not_matter(car, watch):
    def noisy(frame, *places):
        start, data = split(frame)
        own = int(pack(*((place, -1) for place in places), length=len(data) // 2), 16)
        return f"{start}{int(data, 16) | ~own & 16 ** len(data) - 1:0{len(data)}X}"

    flags = [place for place, _ in car.good + car.bad + car.rolling]
    frames = noisy(car.gear(), car.lever[1]), noisy(car.motion(), car.speed[1], *flags)
    assert open_spells(watch(candump((2, *frames)), car.key)) == [(1.0, None)]


@for_dongles
def test_the_bits_around_its_answers_do_not_matter(car, drive):
    own = car.facts._replace(guards=[(place, -1) for place, _ in car.facts.guards]).answers(-1, -1)
    noisy = [
        (question, bytes(byte | ~mask & 0xFF for byte, mask in zip(data, own[question], strict=True)))
        for question, data in car.parked
    ]
    assert open_spells(drive((2, *noisy))) == [(1.0, None)]


def test_half_a_kilometer_an_hour_is_moving_and_less_is_not(car, after_park):
    steps = math.ceil(round(0.5 / car.speed[2], 6))
    for direction in (1, -1) if car.zero else (1,):
        creeping, rolling = car.says(steps=direction * (steps - 1)), car.says(steps=direction * steps)
        assert after_park((1, *creeping), (2, *rolling)) == [(3.0, "moving")]


def test_every_high_bit_of_the_speed_counts(car, after_park):
    speeds = [1 << bit for bit in range(bits(car.speed[1])) if (1 << bit) * car.speed[2] >= 0.5]
    assert after_park(*((0.05, *car.says(steps=steps)) for steps in speeds)) == [(2.0, "moving")]


@for_adapters
def test_invalid_readings_and_a_second_speed_lock(car, after_park):
    assert after_park((1, *car.parked)) == []
    for content in car.bad:
        assert after_park((2, car.gear(), car.frame(1, content))) == [(2.0, "invalid")]
    for content in car.rolling:
        assert after_park((2, car.gear(), car.frame(1, content))) == [(2.0, "moving")]


def test_a_flicker_through_park_never_opens(car, drive):
    out = car.says(out_of_park(car))
    assert not open_spells(drive((1, *out), (0.95, *car.parked), (0.05, *out), (0.95, *car.parked)))


@for_adapters
def test_one_frame_of_park_never_opens(car, watch):
    period, out = car.lever[3], car.gear(out_of_park(car))
    lines = candump((period, out), (period, car.gear()), (period, out), period=period) + candump(
        (3, car.motion())
    )
    assert not open_spells(watch("".join(sorted(lines.splitlines(True))), car.key))


@for_dongles
@pytest.mark.parametrize("lost", [0, -1], ids=["lever", "speed"])
def test_an_answer_that_is_lost_times_out_and_a_short_one_is_never_padded(car, after_park, lost):
    question, data = car.parked[lost]
    others = [each for each in car.parked if each[0] != question]
    [(at, lock)] = after_park((2, *others, (Question("010C", "7DF", "7E9"), b"\0\0")))
    assert (at, lock) == (pytest.approx(2.975, abs=0.026), "silent")
    covered = bytes_covered((car.lever, car.speed)[lost][1])
    assert after_park((2, *others, (question, data[: covered - 1]))) == [(2.0, "invalid")]


@for_adapters
@pytest.mark.parametrize("lost", [0, 1], ids=["lever", "speed"])
@pytest.mark.parametrize("instead", ["nothing", "short", "empty", "remote", "extended"])
def test_a_signal_times_out_unless_a_true_frame_carries_it(car, after_park, lost, instead):
    start, data = split(car.parked[lost])
    id, covered = start[:3], bytes_covered((car.lever, car.speed)[lost][1])
    stand_in = {
        "nothing": "7FF#00",
        "short": start + data[: 2 * covered - 2],
        "empty": f"{id}#",
        "remote": f"{id}#R8",
        "extended": f"00000{start}{data}",
    }[instead]
    [(at, lock)] = after_park((3.5, car.parked[1 - lost], stand_in))
    assert lock == "silent"
    assert at - 1.95 <= (3.101 if (car.key, lost) == ("toyota", 0) else 0.701)


@for_adapters
def test_frames_that_just_cover_their_signals_are_enough(car, watch):
    def cut(frame, *places):
        start, data = split(frame)
        return start + data[: 2 * bytes_covered(*filter(None, places))]

    flags = [place for place, _ in car.good + car.bad + car.rolling]
    frames = (
        cut(car.gear(), car.lever[1], car.counters[0]),
        cut(car.motion(), car.speed[1], car.counters[1], *flags),
    )
    assert open_spells(watch(candump((2, *frames)), car.key)) == [(1.0, None)]


def test_it_opens_again_a_second_after_the_return_to_park(car, after_park):
    changes = after_park((1, *car.says(out_of_park(car), 200)), (2, *car.parked))
    assert changes[0][0] == 2.0 and changes[-2:] == [(3.0, "settling"), (4.0, None)]


@for_dongles
def test_a_longer_answer_is_another_cars(car, drive):
    def longer(which):
        return [(asked, data + bytes(7 * (asked == car.parked[which][0]))) for asked, data in car.parked]

    # These gearboxes answer with many lengths. Of the Bolt's, none is known.
    guarded = bool(car.facts.guards)
    assert bool(open_spells(drive((3, *longer(-1))))) == guarded
    assert bool(open_spells(drive((3, *longer(0))))) == (
        guarded or car.key in ("toyota-obd", "chevrolet-bolt-obd")
    )


@pytest.mark.parametrize("car", [key for key, car in ASKED_CARS.items() if car.guards], indirect=True)
def test_park_counts_only_with_its_guarding_byte(car, drive):
    [(place, _)] = car.facts.guards
    allowed = {"hyundai-kia-21a0-obd": [0xBF, 0xFF], "hyundai-kia-01a4-obd": [0xF0]}[car.key]

    def opens(value):
        return open_spells(drive((1.1, *car.facts._replace(guards=[(place, value)]).answers().items())))

    assert list(filter(opens, range(256))) == allowed


@pytest.mark.parametrize("car", ["hyundai-kia-01a0-obd"], indirect=True)
def test_each_of_a_set_of_lengths_counts_and_no_other(car, drive):
    def opens(length):
        return open_spells(drive((1.1, *car.facts._replace(lengths=(length, length)).answers().items())))

    assert list(filter(opens, range(21, 60))) == [28, 39, 41, 44]


@for_dongles
def test_no_other_cars_answers_open_it(car, drive):
    assert not open_spells(drive(*((1.5, *Asked(key).parked) for key in ASKED_CARS if key != car.key)))


@for_adapters
def test_no_other_car_opens_it(car, watch):
    others = [other for key, other in CARS.items() if key != car.key]
    assert not open_spells(watch(candump(*((1.5, *other.parked) for other in others), period=0.15), car.key))
