"""any-car-obd: open while the car is off, on its whole chain of evidence and on nothing less."""

import pytest

from parkplay_host.sources.profiles.signals import Question
from tests.support.obd import ANY_CAR, LINGERING, standard_answers


@pytest.fixture
def standing(plug_in):
    """With the engine running, for long enough."""

    def standing(quirks=(), **options):
        drive = plug_in(ANY_CAR, quirks={"volts": 14.2, **dict(quirks)}, **options)
        assert drive.run(4).lock == "running" and "switch it off to play" in drive.verdict.reason
        return drive

    return standing


@pytest.fixture
def off(standing):
    def off(**options):
        drive = standing(**options)
        switch_off(drive)
        assert drive.run(3.5).staying
        return drive

    return off


def switch_off(drive, volts=12.6):
    drive.dongle.switch_off()
    drive.dongle.volts = volts


def never_opens(drive, seconds=8):
    drive.hints.clear()
    return not drive.run(seconds).parked and None not in drive.hints


@pytest.mark.parametrize("bits", [11, 29])
@pytest.mark.parametrize("silence", ["NO DATA", "CAN ERROR"])
def test_it_finds_the_width_and_opens_after_three_seconds_of_silence(standing, bits, silence):
    drive = standing({"bits": bits, "silence": silence})
    assert [each.shown for each in drive.source.findings().values()] == ["800 rpm", "0.0 km/h"]
    switch_off(drive)
    assert never_opens(drive, 3) and drive.verdict.lock == "settling"
    assert drive.run(0.25).staying and drive.hints[-1] is None
    assert set(drive.dongle.requests) == {"010C", "010D"} and drive.dongle.forbidden_command() is None
    assert sum(command.startswith("ATSP") for command in drive.dongle.sent) <= 2


@pytest.mark.parametrize(
    ("rpm", "on", "off", "opens"),
    [
        (800, 14.2, 13.9, True),
        (800, 14.2, 14.0, False),
        (800, 13.1, 12.8, True),  # a clone that reads a volt too little
        (800, 12.6, 12.6, False),
        (0, 12.2, 12.6, True),  # the ignition alone, whose load is gone
        (0, 14.2, 14.2, True),
        (0, 12.3, 12.8, False),  # start-stop, and the bus fails as the engine starts
    ],
)
def test_a_second_sign_must_agree(standing, rpm, on, off, opens):
    drive = standing({"volts": on})
    drive.dongle.run(rpm=rpm)
    drive.run(0.2)
    switch_off(drive, off)
    assert never_opens(drive) != opens


@pytest.mark.parametrize("reply", [["NO DATA"], ["7E8037F0112"]])
@pytest.mark.parametrize(("volts", "opens"), [(12.6, True), (14.2, False)])
def test_in_a_car_with_no_engine_the_voltage_alone_decides(standing, reply, volts, opens):
    drive = standing({"instead": {"010C": reply}.get})
    drive.dongle.instead = {}.get
    switch_off(drive, volts)
    assert never_opens(drive) != opens


def test_an_engine_that_stopped_long_before_is_no_sign(standing):
    drive = standing()
    drive.dongle.run(rpm=0)
    drive.run(1)
    drive.dongle.instead = {"010C": ["NO DATA"]}.get
    drive.run(3)
    switch_off(drive, 14.2)
    assert never_opens(drive)


@pytest.mark.parametrize(
    ("after", "lasts"), [(3.5, 60), (0, 1.5), (2.9, 0.3)], ids=["late", "early dip", "dip"]
)
def test_the_voltage_must_fall_with_the_silence_and_stay_down(standing, after, lasts):
    drive = standing()
    drive.dongle.switch_off()
    for volts, seconds in ((14.2, after), (13.8, lasts), (14.2, 5)):
        drive.dongle.volts = volts
        assert never_opens(drive, seconds)
    assert "neither its engine nor its voltage" in drive.verdict.reason


@pytest.mark.parametrize(("stood", "opens"), [(0, False), (1.9, False), (2.9, True)])
def test_it_must_have_stood_for_two_seconds(standing, stood, opens):
    drive = standing()
    drive.dongle.run(kmh=1, rpm=0)
    assert drive.run(3).lock == "moving"
    drive.dongle.run(rpm=0)
    drive.run(stood)
    switch_off(drive)
    assert never_opens(drive) != opens
    assert opens or drive.verdict.lock == "unproven"


def test_start_stop_never_opens(standing):
    drive = standing()
    drive.dongle.run(rpm=0)
    drive.dongle.volts = 12.2
    assert never_opens(drive, 30) and drive.hints == []


def test_silence_from_the_start_asks_for_the_ignition(plug_in):
    drive = plug_in(ANY_CAR, quirks={"bits": 29}, start=False)
    drive.dongle.switch_off()
    drive.source.start()
    assert never_opens(drive) and drive.source.opened.is_set()
    assert drive.verdict[:2] == (
        "unproven",
        "the car has not answered yet; switch the ignition on, and off again",
    )
    drive.dongle.run(rpm=0)
    assert drive.run(3.5).lock == "running"
    drive.dongle.switch_off()
    assert drive.run(3.5).parked


@pytest.mark.parametrize(
    "speed",
    [
        ["7E803410D00", "7E903410D05"],
        ["7E903410D05", "7E803410D00"],
        ["7E803410D00", "7E903410D"],
        ["7E804410D0000"],
        ["7E8037F0122"],
        ["BUS ERROR"],
    ],
    ids=["one unit moves", "the first moves", "half an answer", "wrong length", "refusal", "bus error"],
)
def test_the_last_word_on_the_speed_must_be_a_sound_zero_from_every_unit(standing, speed):
    drive = standing()
    drive.dongle.instead = {"010D": speed}.get
    drive.run(0.2)
    drive.dongle.instead = {}.get
    switch_off(drive)
    assert never_opens(drive)


def test_a_unit_that_refuses_beside_one_that_answers_is_harmless(standing):
    standing({"instead": {"010D": ["7E803410D00", "7E9037F0112"]}.get})


def test_a_speed_that_fell_silent_before_the_rest_proves_nothing(standing):
    drive = standing()
    drive.dongle.instead = {"010D": ["NO DATA"]}.get
    assert never_opens(drive, 5)
    switch_off(drive)
    assert never_opens(drive)


def only(question):
    return {key: data for key, data in standard_answers(rpm=0).items() if key.request == question}


@pytest.mark.parametrize(
    ("change", "lock"),
    [
        (lambda dongle: dongle.run(rpm=0), "settling"),
        (lambda dongle: dongle.run(kmh=3), "moving"),
        (lambda dongle: dongle.answer(only("010C")), "settling"),
        (lambda dongle: dongle.answer({Question("010D", "7DF", "7EF"): b"\0"}), "settling"),
        (lambda dongle: setattr(dongle, "instead", {"010C": ["7E8037F0122"]}.get), "settling"),
        (lambda dongle: setattr(dongle, "instead", {"010C": ["7E80641"]}.get), "unproven"),
        (lambda dongle: setattr(dongle, "volts", 13.1), "unproven"),
        (lambda dongle: dongle.pull_from_socket(), "adapter"),
        (lambda dongle: setattr(dongle, "lacks", ("ATRV",)), "unsupported"),
    ],
    ids=["on", "moving", "engine", "a unit", "refusal", "partial", "voltage", "pulled", "no voltage"],
)
def test_any_sign_of_life_locks_at_once_and_for_good(off, change, lock):
    drive = off()
    change(drive.dongle)
    assert drive.run(0.2).lock == lock == drive.hints[-1]
    drive.dongle.lacks, drive.dongle.instead = (), {}.get
    switch_off(drive, 12.0)
    assert never_opens(drive) and drive.verdict.lock == "unproven"


@pytest.mark.parametrize(("fault", "lock"), [("unplug", "adapter"), ("restart", "restarted")])
def test_a_lost_dongle_takes_the_evidence_with_it(off, fault, lock):
    drive = off()
    getattr(drive.dongle, fault)()
    drive.begin_round()
    drive.locks(lock)
    drive.dongle.plug_in()
    assert never_opens(drive) and drive.verdict.lock == "unproven"


def test_a_rise_counts_from_where_the_voltage_has_settled_and_not_from_a_dip(off):
    drive = off()
    for volts, seconds in ((11.9, 0.6), (12.6, 2), (13.0, 2), (12.2, 2), (12.6, 2)):
        drive.dongle.volts = volts
        assert drive.run(seconds).parked
    drive.dongle.volts = 12.7
    assert "the voltage rose to 12.7 V" in drive.run(0.2).reason


def test_it_locks_after_the_minutes_given_or_else_two_hours(off):
    drive = off(stay_minutes=0.2)
    assert drive.run(11.5).parked
    assert "has been off for 0.2 min" in drive.run(0.6).reason and never_opens(drive)
    assert "for up to 120 min" in off().verdict.reason


def test_it_follows_a_drive_with_nobody_playing_and_rests_once_the_car_stands(standing):
    drive = standing(idle_minutes=0.2)
    drive.dongle.run(kmh=50)
    assert drive.run(30).lock == "moving"
    drive.dongle.run()
    drive.run(3)
    switch_off(drive)
    assert drive.run(4).parked and "resting" not in drive.hints
    drive.run(4)
    drive.clock.advance(0.1)
    assert drive.run(2).lock == "resting" and drive.requests_in(10) == 0
    drive.source.notice_person()
    drive.locks("unproven")


@pytest.mark.parametrize(
    "quirks", [LINGERING, {"command_seconds": 0.4}, {"command_seconds": 0.4, "echoes": True}]
)
@pytest.mark.parametrize("on_at", [40, 40.4, 40.8, 41.2])
def test_behind_a_slow_dongle_it_stays_open_and_locks_in_time(plug_in, quirks, on_at):
    drive = plug_in(ANY_CAR, quirks={"volts": 14.2, "bits": 29, **quirks}, start=False)
    locks = drive.script({20: lambda: switch_off(drive), on_at: drive.dongle.run, 44: None})
    [(opened, locked)] = [(at, locks[number + 1][0]) for number, (at, lock) in enumerate(locks) if not lock]
    assert 23 < opened < 26 and on_at < locked < on_at + 1.5
