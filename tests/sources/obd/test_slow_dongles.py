"""Dongles that are slow, linger or lose answers. They move a fake clock, so the delays here are exact."""

from itertools import count

import pytest

from parkplay_host.sources.profiles.signals import Question
from tests.support.obd import ANY_CAR, ASKED_CARS, LINGERING, patient_profile

FORD, MINI, TOYOTA = "ford-obd", "bmw-mini-obd", "toyota-obd"


def worst_lock(drive):
    """Leaves Park at many points of a round. In between, the gate must open and stay open."""
    shifts = [20 + 10 * number + 0.11 * number for number in range(12)]
    steps = {at: lambda: drive.dongle.shift("D") for at in shifts} | {shifts[-1] + 9: None}
    locks = drive.script(steps | {at + 3: lambda: drive.dongle.shift("P") for at in shifts})
    spells = [(at, *locks[number + 1]) for number, (at, lock) in enumerate(locks[:-1]) if lock is None]
    assert [lock for _, _, lock in spells] == ["gear"] * len(shifts)
    assert all(opened < shift < locked for (opened, locked, _), shift in zip(spells, shifts, strict=True))
    return max(locked - shift for (_, locked, _), shift in zip(spells, shifts, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vehicle", "quirks", "within"),
    [
        *((vehicle, {"command_seconds": 0.051}, 0.256) for vehicle in (FORD, MINI, TOYOTA)),
        *((vehicle, LINGERING, 0.451) for vehicle in (FORD, MINI, TOYOTA)),
        *((vehicle, LINGERING | {"counts": False}, 0.92) for vehicle in (FORD, MINI)),
        (MINI, LINGERING | {"counts": False, "lacks": ("ATCF",), "echoes": True}, 1.1),
        ("gm-truck-obd", LINGERING, 0.631),
        ("hyundai-kia-21a0-obd", {"answer_seconds": 0.68}, 1.361),
        *((vehicle, {"answer_seconds": 0.4}, 1.201) for vehicle in (FORD, MINI, TOYOTA)),
        *((vehicle, {"command_seconds": 0.4}, 1.201) for vehicle in (FORD, MINI)),
    ],
)
def test_it_opens_stays_open_and_locks_in_time(plug_in, vehicle, quirks, within):
    assert within / 2 < worst_lock(plug_in(vehicle, quirks=quirks, start=False)) <= within


@pytest.mark.parametrize(
    ("vehicle", "quirks", "measured"),
    [
        (FORD, {"answer_seconds": 0.5}, "500 ms over an answer, and so 1.50 s to notice a shift"),
        (FORD, {"command_seconds": 0.9}, "900 ms over an answer, and so 2.70 s"),
        (TOYOTA, {"command_seconds": 0.4}, "400 ms over an answer, and so 2.00 s"),
        (ANY_CAR, {"command_seconds": 0.6}, "600 ms over an answer, and so 1.80 s"),
    ],
)
def test_one_that_is_too_slow_is_refused_with_its_time_until_it_is_quicker(
    plug_in, vehicle, quirks, measured
):
    drive = plug_in(vehicle, quirks=quirks, start=False)
    said = []
    locks = drive.script({30: lambda: said.extend([drive.verdict, drive.source.advice()]), 31: None})
    assert all(lock for _, lock in locks) and locks[-1][1] == "slow" and drive.source.opened.is_set()
    assert measured in said[0].reason and "another dongle" in said[1]
    assert drive.run(6).lock in (None, "running")


@pytest.mark.parametrize(("timeout_ms", "seconds", "lock"), [(1000, 0.4, "slow"), (5000, 0.9, None)])
def test_a_timeout_that_an_owner_wrote_is_kept_whatever_the_dongle(
    plug_in, tmp_path, timeout_ms, seconds, lock
):
    profile = patient_profile(tmp_path, FORD, timeout_ms)
    drive = plug_in(FORD, quirks={"answer_seconds": seconds}, profile=profile, start=False)
    assert drive.script({20: None})[-1][1] == lock


@pytest.mark.parametrize("at", [10, 10.4])
def test_silence_behind_a_slow_dongle_still_locks_in_time(plug_in, at):
    drive = plug_in(FORD, quirks={"answer_seconds": 0.4}, start=False)
    *_, (_, before), (locked, lock) = drive.script({at: drive.dongle.switch_off, 15: None})
    assert (before, lock) == (None, "silent") and at < locked < at + 1.5


@pytest.mark.parametrize("quirks", [{}, LINGERING], ids=["quick", "lingering"])
@pytest.mark.parametrize("every", [3, 4, 7])
def test_a_lost_answer_is_asked_for_again_at_once(plug_in, quirks, every):
    drive, answers, asked = plug_in(MINI, quirks=quirks, start=False), count(1), []

    def loses_some(question, lines):
        asked.append((question, lost := next(answers) % every == 0))
        return ["NO DATA"] if lost else lines

    locks = drive.script({5: lambda: drive.dongle.spoil(loses_some), 30: None})
    assert locks[-1][0] < 5 and locks[-1][1] is None
    again = [asked[number + 1][0] == question for number, (question, lost) in enumerate(asked[:-1]) if lost]
    assert len(again) > 10 and all(again)


@pytest.mark.parametrize(("vehicle", "counted"), [(FORD, "221E231"), ("hyundai-kia-21a0-obd", "21A08")])
def test_the_count_is_that_of_the_frames_that_came_before(plug_in, vehicle, counted):
    drive = plug_in(vehicle)
    drive.park()
    assert drive.dongle.sent.count(counted[:-1]) == 1 and drive.dongle.sent.count(counted) > 10


def test_an_answer_that_has_grown_is_not_cut_off_for_good(plug_in):
    drive = plug_in(TOYOTA)
    drive.park()
    drive.dongle.answer(drive.dongle.car._replace(lengths=(20, 1)).answers())
    assert drive.run(3).parked and not drive.hints and "21254" in drive.dongle.sent


def test_units_that_answer_a_broadcast_first_are_counted_too(plug_in):
    drive = plug_in("ford-hybrid-obd")
    drive.park()
    drive.dongle.answer({Question("221E23", "7DF", "7E8"): b"\x2e"} | drive.dongle.car.answers())
    assert drive.run(3).parked and not drive.hints and drive.dongle.sent[-3] == "221E232"


@pytest.mark.parametrize("ignored", ["count", "filter"])
def test_a_shortcut_that_a_clone_takes_but_spoils_is_given_up(plug_in, ignored):
    def instead(command):
        if ignored == "filter":
            return ["OK"] if command.startswith(("ATCF", "ATCM")) else None
        return ["NO DATA"] if drive.dongle.sent[-1] != command else None

    drive = plug_in(MINI, start=False)
    drive.dongle.instead = instead
    drive.source.start()
    drive.park()
    assert drive.requests_in(2) == 20 and not drive.hints


@pytest.mark.parametrize("vehicle", [FORD, TOYOTA])
def test_a_sister_model_gives_its_speed_to_the_standard_request(plug_in, vehicle):
    drive = plug_in(vehicle, start=False)
    drive.dongle.car = ASKED_CARS[vehicle]._replace(speed_question=Question("010D", "7E0", "7E8"))
    drive.dongle.switch_on()
    drive.source.start()
    drive.park()
    assert drive.dongle.requests.count(ASKED_CARS[vehicle].speed_question.request) == 1
    drive.dongle.shift("P", 1)
    assert drive.run(0.2).lock == "moving"


@pytest.mark.parametrize("echoes", [False, True])
def test_a_restart_with_no_banner_is_noticed_while_the_car_is_off(plug_in, echoes):
    drive = plug_in(FORD, stay_minutes=30, quirks={"echoes": echoes})
    drive.park()
    drive.dongle.switch_off()
    assert drive.run(3).staying
    drive.dongle._reply("ATZ")
    drive.dongle.shift("D")
    drive.run(0.4)
    assert drive.hints[1] == "restarted"
