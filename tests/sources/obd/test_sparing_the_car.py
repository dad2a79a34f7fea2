"""How often the car is asked, when it is left alone, and staying parked once it is off."""

import pytest

from tests.support.waiting import wait_for


def test_the_pace_follows_what_the_lock_needs(plug_in):
    drive = plug_in("hyundai-kona-obd")  # one request a round
    drive.park()
    assert drive.requests_in(6) == 30
    for shift, lock, requests in [
        (lambda: drive.dongle.shift("D"), "gear", 10),
        (lambda: drive.dongle.shift("D", 900), "gear", 3),
        (drive.dongle.switch_off, "silent", 3),
    ]:
        shift()
        drive.run(6)
        assert drive.requests_in(6) == requests
        assert {drive.run(0.1).lock for _ in range(40)} == {lock}  # the reason holds between two rounds


@pytest.fixture
def resting(plug_in):
    drive = plug_in(idle_minutes=0.2, stay_minutes=30)
    assert drive.run(11.9).parked
    drive.clock.advance(0.101)
    drive.locks("resting")
    wait_for(lambda: drive.dongle.sent[-1] == "ATRV")
    return drive


def test_without_a_person_it_stops_asking_and_locks(resting):
    assert resting.requests_in(100) == 0 and resting.verdict.lock == "resting"


def test_a_person_keeps_it_asking(plug_in):
    drive = plug_in(idle_minutes=0.1)
    for _ in range(4):
        assert drive.run(5).parked
        drive.source.notice_person()
    assert "resting" not in drive.hints


def test_a_person_wakes_it_without_waiting_for_the_clock(resting):
    resting.run(5)
    resting.source.notice_person()
    wait_for(lambda: resting.verdict.lock == "settling")
    assert resting.run(1.3).parked


def test_the_car_starting_wakes_it_even_if_the_dongle_restarts(resting):
    resting.run(5)
    resting.dongle.volts = 14.1
    resting.dongle.restart()
    wait_for(lambda: resting.dongle.unread_bytes)
    assert resting.run(4).parked and "restarted" in resting.hints


def test_a_battery_that_falls_or_creeps_up_wakes_nothing(resting):
    for volts in (12.6, 12.9, 12.1, 12.3, 12.5, 12.7):
        resting.dongle.volts = volts
        assert resting.requests_in(40) == 0
    resting.dongle.lacks = ("ATRV",)
    assert resting.requests_in(3) == 0


@pytest.fixture(params=["NO DATA", "CAN ERROR", "an off value"])
def staying(plug_in, request):
    drive = plug_in(stay_minutes=0.5)
    drive.park()
    drive.before = drive.verdict
    if request.param == "an off value":
        drive.dongle.shift(0xFF)
    else:
        drive.dongle.silence = request.param
        drive.dongle.switch_off()
    verdict = drive.run(3)
    assert verdict.staying and verdict.parked_ever_since(drive.before)
    return drive


def test_it_stays_open_for_the_minutes_given(staying):
    assert staying.run(26.5).staying
    assert (staying.run(1).parked, staying.verdict.car_off) == (False, True)


def test_switching_on_again_goes_on_without_a_break(staying):
    staying.dongle.shift("P")
    verdict = staying.run(60)
    assert verdict.parked_ever_since(staying.before) and not verdict.car_off


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "lock", "reason"),
    [
        (lambda dongle: dongle.shift("D"), "gear", "not Park"),
        (lambda dongle: dongle.shift(0xFF, 5), "moving", "0.5 km/h"),
        (lambda dongle: setattr(dongle, "volts", 4.8), "adapter", "reads 4.8 V, not the car's battery"),
        (lambda dongle: setattr(dongle, "lacks", ("ATRV",)), "garbled", "no battery voltage"),
        (lambda dongle: setattr(dongle, "instead", {"22D107": ["BUS ERROR"]}.get), "garbled", "a bus error"),
        (lambda dongle: setattr(dongle, "instead", {"22DA2E": ["618F1037F2222"]}.get), "garbled", "refusal"),
        (
            lambda dongle: setattr(dongle, "instead", {"22DA2E": ["618F10562DA2E00"]}.get),
            "garbled",
            "partial",
        ),
    ],
    ids=["gear", "moving", "pulled from the socket", "no voltage", "bus error", "refusal", "partial"],
)
def test_anything_but_off_locks_at_once_and_for_good(staying, fault, lock, reason):
    fault(staying.dongle)
    assert staying.run(0.3).lock == lock and reason in staying.verdict.reason
    staying.dongle.switch_off()
    staying.dongle.volts, staying.dongle.lacks, staying.dongle.instead = 12.6, (), {}.get
    assert not any(staying.run(0.5).parked for _ in range(20))


def test_a_restart_ends_the_stay(staying):
    staying.dongle.restart()
    wait_for(lambda: staying.dongle.unread_bytes)
    assert not staying.run(5).parked and "restarted" in staying.hints


@pytest.mark.parametrize("off", [lambda dongle: dongle.switch_off(), lambda dongle: dongle.shift(0xFF)])
def test_a_car_that_is_off_locks_by_default(plug_in, off):
    drive = plug_in()
    drive.park()
    off(drive.dongle)
    assert (drive.run(1.01).parked, drive.verdict.car_off) == (False, True)


def test_starting_with_the_car_off_never_opens(plug_in):
    drive = plug_in(stay_minutes=30, quirks={"instead": {"22DA2E": ["618F10562DA2E00FF"]}.get})
    assert not any(drive.run(0.3).parked for _ in range(20))
    drive.dongle.instead = {}.get
    drive.dongle.switch_off()
    assert not any(drive.run(0.3).parked for _ in range(30))
