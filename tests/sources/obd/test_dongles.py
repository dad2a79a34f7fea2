"""Dongles that work, and dongles that go wrong in each known way."""

import re
import termios
from itertools import count

import pytest
import serial

from parkplay_host.common.errors import BadInput
from parkplay_host.rig.car import frame_lines
from parkplay_host.sources.opening import open_source
from tests.support.obd import ASKED_CARS
from tests.support.waiting import wait_for

both_links = pytest.mark.parametrize("wifi", [False, True], ids=["serial", "wifi"])
SET_UP = re.compile(r"AT(I|Z|E0|L0|S0|ST26|H1|SP[67]|RV|(SH|CP|CRA|CF|CM|CEA)[0-9A-F]+)")


def refused(question, code):
    return frame_lines(question, bytes.fromhex(f"7F{question.request[:2]}{code}"))


@pytest.mark.slow
@both_links
@pytest.mark.parametrize("vehicle", ASKED_CARS)
def test_it_follows_the_lever_and_sends_only_its_questions_and_set_up(plug_in, vehicle, wifi):
    drive = plug_in(vehicle, wifi=wifi)
    assert drive.run(0.99).lock == "settling"
    assert drive.run(0.02).parked
    for gear, steps, lock in [("R", 0, "gear"), ("N", 0, "gear"), ("D", 99, "gear"), ("P", 99, "moving")]:
        drive.dongle.shift(gear, steps)
        assert drive.run(0.3).lock == lock == drive.hints[-1]
        drive.park()
    assert set(drive.dongle.requests) == {question.request for question in drive.dongle.car.answers()}
    assert all(SET_UP.fullmatch(each) for each in drive.dongle.sent if each.startswith("AT"))
    assert (drive.source.kind, drive.source.simulated, drive.source.advice()) == ("can", False, None)
    drive.source.stop()
    assert drive.verdict[:2] == ("adapter", "the dongle was closed")


def test_park_must_be_confirmed_a_full_second_after_it_was_first_heard(plug_in):
    drive = plug_in()
    drive.run(0.9)
    drive.dongle.shift("D")
    assert {drive.run(0.05).lock for _ in range(10)} == {"settling", "gear"}


def test_a_reading_is_dated_by_when_it_was_asked_for(plug_in):
    drive = plug_in("hyundai-kona-obd")
    drive.park()
    asked_at = drive.next_round()

    def slowly(question, lines):
        drive.clock.advance(0.15)
        return lines

    drive.dongle.spoil(slowly)
    drive.begin_round()
    wait_for(lambda: drive.source.findings()["gear"].at > asked_at - 0.1)
    assert drive.source.findings()["gear"].at == pytest.approx(asked_at)
    assert drive.clock() == pytest.approx(asked_at + 0.15)


@both_links
def test_a_late_answer_refreshes_nothing(plug_in, wifi):
    drive = plug_in("hyundai-kona-obd", wifi=wifi)
    drive.park()
    late, seen = count(), []

    def lately(question, lines):
        seen.append((drive.verdict.parked, drive.source.findings()["gear"]))
        if next(late) < 8:
            drive.clock.advance(0.9)
        return lines

    drive.dongle.spoil(lately)
    drive.run(9)
    assert "hung" in drive.hints and seen[1:9] == [(False, None)] * 8
    drive.park()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoiler", "cause"),
    [
        (lambda question, lines: [lines[0][:-2]], "a partial answer"),
        (lambda question, lines: [lines[0][:-1]], "a partial answer"),
        (lambda question, lines: refused(question, "31"), "the car's refusal 7F 22 31"),
        (lambda question, lines: refused(question, "78"), "a request to wait"),
        (lambda question, lines: [*refused(question, "78"), "NO DATA"], "a request to wait"),
        (lambda question, lines: ["612" + lines[0][3:]], "another unit"),
        (lambda question, lines: [lines[0].replace("F1", "F2", 1)], "another unit"),
        (lambda question, lines: [lines[0].replace("62D", "62E")], "another request"),
        (lambda question, lines: ["BUS ERROR"], "a bus error (BUS ERROR)"),
        (lambda question, lines: [lines[0][:-2] + "  00"], "a partial answer"),
        (lambda question, lines: [lines[0] + "  <DATA ERROR"], "<DATA ERROR"),
        (lambda question, lines: ["SEARCHING...", "UNABLE TO CONNECT"], "a bus error (UNABLE TO CONNECT)"),
        (lambda question, lines: ["STOPPED"], "'STOPPED'"),
        (lambda question, lines: [*lines, "BUFFER FULL"], "'BUFFER FULL'"),
        (lambda question, lines: ["?"], "'?'"),
        (lambda question, lines: [], "an empty reply"),
        (lambda question, lines: [lines[0][:-2] + "\xfc\xfc" + lines[0][-2:]], "the dongle's message"),
    ],
)
@pytest.mark.parametrize("stay_minutes", [0, 30])
def test_a_spoiled_answer_refreshes_nothing_and_never_means_off(plug_in, spoiler, cause, stay_minutes):
    drive = plug_in(stay_minutes=stay_minutes, quirks={"counts": False})
    drive.park()
    heard = drive.source.findings()
    drive.dongle.spoil(spoiler)
    verdict = drive.run(1.01)
    assert (verdict.lock, verdict.car_off) == ("silent", False) and cause in verdict.reason
    assert not drive.run(10).parked and drive.source.findings() == heard
    drive.park()


def test_a_spoiled_reply_can_still_lock(plug_in):
    drive = plug_in()
    drive.park()
    drive.dongle.shift("D")
    drive.dongle.spoil(lambda question, lines: [*lines, "BUFFER FULL"])
    assert drive.run(0.3).lock == "gear"


def test_one_lost_answer_locks_nothing(plug_in):
    drive = plug_in()
    drive.park()
    before = drive.verdict
    drive.dongle.spoil(lambda question, lines: ["NO DATA"])
    drive.run(0.3)
    drive.dongle.shift("P")
    assert drive.run(2).parked_ever_since(before)


@pytest.mark.parametrize(
    "spoiler",
    [
        lambda question, lines: ["SEARCHING...", *lines],
        lambda question, lines: [*refused(question, "78"), *lines],
        lambda question, lines: ["7E803410D55", *lines, "7EC2600AAAA"],
        lambda question, lines: [f"\n{line}\0 " for line in lines],
        lambda question, lines: [line.ljust(19, "A") for line in lines],
        lambda question, lines: [f"{line}  800" for line in lines],
        lambda question, lines: [
            f"{line[:3]} {bytes.fromhex(line[3:]).hex(' ').upper()} 800 " for line in lines
        ],
    ],
    ids=["searching", "wait", "other traffic", "line feeds and NULs", "padding", "junk", "junk and spaces"],
)
def test_a_whole_answer_counts_whatever_harmless_surrounds_it(plug_in, spoiler):
    drive = plug_in()
    drive.park()
    drive.dongle.spoil(spoiler)
    assert drive.run(3).parked and not drive.hints


@both_links
@pytest.mark.parametrize(
    "quirks",
    [
        {"echoes": True},
        {"banner": "\xfc\r\rELM\xfc327 v2.1"},
        {"banner": "OBDII v9.9"},
        {"lacks": ("ATE", "ATL", "ATS0", "ATST", "ATFCSH", "ATRV", "ATCF", "ATI"), "counts": False},
        {"instead": {"ATZ": []}.get},
    ],
    ids=["echoes", "FC in the banner", "another name", "lacks what is not needed", "no banner after ATZ"],
)
def test_a_clones_harmless_quirks_change_nothing(plug_in, quirks, wifi):
    plug_in(wifi=wifi, quirks=quirks).park()


def test_a_clone_without_extended_addressing_gets_hand_made_frames(plug_in):
    drive = plug_in(quirks={"lacks": ("ATCEA", "ATFCSH")})
    drive.park()
    assert set(drive.dongle.requests) == {"180322DA2E", "600322D107"}
    drive.dongle.shift("D")
    assert drive.run(0.3).lock == "gear"


@pytest.mark.parametrize(
    ("vehicle", "lacks", "named"),
    [
        ("bmw-mini-obd", ("ATCEA", "ATCAF"), "both ATCEA and ATCAF0"),
        ("nissan-leaf-obd", ("ATCRA",), "the command ATCRA"),
        ("gm-truck-obd", ("ATCP", "ATSH1"), "the command ATCP"),
        ("ford-obd", ("ATSH",), "the command ATSH"),
        ("ford-obd", ("ATH",), "the command ATH1"),
        ("ford-obd", ("ATSP",), "the command ATSP6"),
    ],
)
def test_a_clone_that_lacks_a_needed_command_is_named_and_asks_nothing(plug_in, vehicle, lacks, named):
    drive = plug_in(vehicle, quirks={"lacks": lacks})
    wait_for(lambda: drive.dongle.sent.count("ATZ") > 2)
    assert drive.hints == ["unsupported"] and not drive.dongle.requests
    assert f"this dongle (ELM327 v1.5) lacks {named}" in drive.verdict.reason
    assert "another dongle" in drive.source.advice() and drive.source.opened.is_set()


@pytest.mark.parametrize("lacks", [("ATCP",), ("ATSH1",)], ids=["the priority", "eight digits"])
def test_either_way_of_setting_a_long_header_is_enough(plug_in, lacks):
    plug_in("gm-truck-obd", quirks={"lacks": lacks}).park()


def test_a_command_is_not_needed_by_a_car_that_can_do_without(plug_in):
    plug_in("ford-mach-e-obd", quirks={"lacks": ("ATCEA", "ATCAF", "ATCRA", "ATFC")}).park()


def test_nonsense_in_place_of_ok_is_garbled(plug_in):
    drive = plug_in(quirks={"instead": lambda command: ["\x1b[2J"] if command == "ATH1" else None})
    drive.locks("garbled")
    assert drive.verdict.reason == r"the dongle answered ATH1 with '\x1b[2J'"


@both_links
@pytest.mark.parametrize("stay_minutes", [0, 30])
def test_a_hung_dongle_locks_before_its_readings_expire_and_is_set_up_again(plug_in, wifi, stay_minutes):
    drive = plug_in("ford-obd", wifi=wifi, stay_minutes=stay_minutes)
    drive.park()
    sent = len(drive.dongle.sent)
    drive.dongle.hang()
    drive.begin_round()
    wait_for(lambda: len(drive.dongle.sent) > sent)
    drive.clock.advance(0.61)
    assert drive.verdict.lock == "hung"

    def gives_up():
        drive.clock.advance(1)
        return "no dongle answers" in drive.verdict.reason

    wait_for(gives_up)
    assert "power" in drive.source.advice()
    drive.dongle.shift("P")
    wait_for(lambda: drive.clock.advance(0.5) or drive.verdict.lock == "settling", every=0.05)
    drive.park()


def test_a_stalled_machine_locks_even_if_nobody_asked_meanwhile(plug_in):
    drive = plug_in(stay_minutes=30)
    drive.park()
    before = drive.verdict
    drive.next_round()
    drive.clock.advance(600)
    drive.next_round()
    drive.park()
    assert not drive.verdict.parked_ever_since(before)


def test_a_pulled_dongle_locks_and_is_set_up_again(plug_in):
    drive = plug_in(stay_minutes=30)
    drive.park()
    drive.dongle.unplug()
    drive.clock.advance(0.3)
    drive.locks("adapter")
    wait_for(lambda: "No such file" in drive.verdict.reason)
    assert "plugged in" in drive.source.advice()
    drive.dongle.plug_in()
    drive.park()
    assert drive.dongle.sent.count("ATZ") == 2


def test_a_dongle_pulled_in_mid_command_or_mid_reset_is_lost(plug_in, monkeypatch):
    def fails(link, data):
        tries.append(data)
        raise OSError(5, "Input/output error")

    drive, tries = plug_in(), []
    drive.park()
    with monkeypatch.context() as patch:
        patch.setattr(serial.Serial, "write", fails)
        drive.begin_round()
        wait_for(lambda: tries.count(b"ATI\r") > 1)
        assert drive.verdict[:2] == ("adapter", "the dongle is lost or can't be opened: Input/output error")
    drive.park()


def test_a_port_that_fails_while_being_set_up_is_tried_again(plug_in, monkeypatch):
    def fails(*arguments):
        raise termios.error(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(termios, "tcflush", fails)
        drive = plug_in()
        drive.locks("adapter")
    drive.park()


def test_a_wifi_dongle_that_hangs_up_locks_and_is_called_again(plug_in):
    drive = plug_in(wifi=True)
    drive.park()
    drive.hang_up()
    drive.clock.advance(0.3)
    drive.locks("adapter")
    drive.park()


@pytest.mark.slow
@both_links
@pytest.mark.parametrize("when", ["between rounds", "as the reply", "with no prompt", "with its banner lost"])
def test_a_restarted_dongle_locks_and_is_set_up_again(plug_in, wifi, when):
    drive = plug_in(wifi=wifi, stay_minutes=30)
    drive.park()
    dongle, before = drive.dongle, drive.verdict
    if when == "between rounds":
        dongle.restart()
    elif when == "as the reply":
        dongle.spoil(lambda question, lines: [lines[0][:9], "LV RESET"])
    elif when == "with no prompt":
        dongle.hang()
        dongle.write(b"\r\rELM327 v1.5")
    else:
        dongle._reply("ATZ")
    wait_for(lambda: "restarted" in drive.hints or drive.clock.advance(0.1), every=0.02)
    dongle.shift("P")
    wait_for(lambda: drive.clock.advance(0.1) or drive.verdict.parked, every=0.02)
    assert not drive.verdict.parked_ever_since(before) and dongle.sent.count("ATH1") >= 2


def test_a_reply_that_nobody_asked_for_never_passes_for_the_next(plug_in):
    drive = plug_in("ford-obd")
    drive.park()
    drive.dongle.shift("D")
    drive.dongle.write(b"7E804621E2346\r\r>")
    wait_for(lambda: drive.dongle.unread_bytes)
    assert drive.run(0.3).lock == "gear"


def test_a_dongle_that_never_stops_talking_is_hung(plug_in, monkeypatch):
    monkeypatch.setattr("parkplay_host.sources.obd.dongle.MOST_BYTES", 100)
    drive = plug_in("ford-obd")
    drive.park()
    drive.dongle.hang()
    drive.begin_round()
    wait_for(lambda: "hung" in drive.hints or not drive.dongle.write(b"7E803410D00\r" * 10))


def test_a_busy_dongle_is_stopped_before_its_reset_but_never_by_a_bare_return(plug_in):
    resets = count()
    drive = plug_in(quirks={"instead": lambda command: ["STOPPED"] if not next(resets) else None})
    drive.park()
    assert drive.dongle.sent[:3] == ["ATI", "ATZ", "ATE0"] and "" not in drive.dongle.sent


@pytest.mark.parametrize("fault", ["hang", "unplug"])
def test_a_dongle_that_says_nothing_at_all_to_a_reset_is_asked_its_name(plug_in, fault):
    drive = plug_in(start=False)
    drive.dongle.instead = lambda command: drive.dongle.hang() and None if command == "ATI" else None
    drive.source.start()
    wait_for(lambda: drive.dongle.sent == ["ATI", "ATZ"])
    drive.dongle.instead = {}.get
    if fault == "unplug":
        drive.dongle.unplug()
        drive.locks("adapter")
        return
    drive.dongle.switch_on()
    drive.clock.advance(2.6)
    drive.park()
    assert drive.dongle.sent[:4] == ["ATI", "ATZ", "ATI", "ATE0"]


@pytest.mark.parametrize(("adapter", "wrong_tries"), [({}, 2), ({"baudrate": 9600, "bitrate": 500000}, 0)])
def test_the_baudrate_is_found_and_remembered(plug_in, adapter, wrong_tries):
    drive = plug_in(quirks={"only_at": termios.B9600}, adapter=adapter)
    drive.park()
    drive.dongle.restart()
    wait_for(lambda: drive.dongle.unread_bytes)
    drive.park()
    assert drive.dongle.sent.count("ATZ") == wrong_tries + 2


def test_two_programs_cannot_share_a_dongle(plug_in):
    drive = plug_in()
    drive.park()
    second = open_source(drive.dongle.signal, "ford-obd")
    second.start()
    assert second.opened.wait(30) and "another program has it open" in second.verdict().reason
    second.stop()
    assert drive.run(1).parked and drive.dongle.sent.count("ATZ") == 1


def test_the_wrong_vehicle_never_opens_and_is_pointed_out(plug_in):
    drive = plug_in("toyota-obd", profile="ford-obd")
    assert drive.run(5).lock == "starting"
    assert drive.source.advice().startswith("221E23 to 7E0 (gear) got NO DATA; 22F40D to 7E0 (speed) got NO")
    assert drive.source.findings() == {"gear": None, "speed": None}


@pytest.mark.parametrize("answer", ["0001", "0008", "000A", "00", "03", "000000", "00FF"])
def test_an_older_bmw_stays_locked(plug_in, answer):
    drive = plug_in()
    car = drive.dongle.car
    drive.dongle.answer(car.answers() | {car.gear_question: bytes.fromhex(answer)})
    assert {drive.run(0.3).lock for _ in range(20)} == {"gear" if len(answer) == 4 else "invalid"}


@pytest.mark.parametrize(
    ("signal", "vehicle", "adapter", "message"),
    [
        ("obd:", "ford-obd", {}, "obd:PORT"),
        ("obd:127.0.0.1:35000", "ford-obd", {}, "obd:socket://HOST:PORT"),
        ("obd:socket://127.0.0.1", "ford-obd", {}, "obd:socket://HOST:PORT"),
        ("obd:socket://127.0.0.1:99999", "ford-obd", {}, "obd:socket://HOST:PORT"),
        ("obd:socket://a..b:1", "ford-obd", {}, "obd:socket://HOST:PORT"),
        ("obd:loop://", "ford-obd", {}, "name a serial device"),
        ("obd:COM3", "ford-obd", {"baudrate": "fast"}, "baudrate: can't be 'fast'"),
        ("obd:COM3", None, {}, "name the car with --vehicle"),
        ("obd:COM3", "ford", {}, "ford is for a CAN adapter .* choose from any-car-obd, bmw-mini-obd"),
        ("can:virtual:x", "ford-obd", {}, "ford-obd is for a dongle.* choose from bmw-e, ford,"),
    ],
)
def test_what_no_retry_could_mend_is_bad_input(signal, vehicle, adapter, message):
    with pytest.raises(BadInput, match=message):
        open_source(signal, vehicle, adapter)


def test_a_source_that_never_started_can_be_stopped():
    source = open_source("obd:/dev/serial/by-path/pci-0:1.0", "ford-obd")
    assert source.verdict().lock == "starting"
    source.stop()
    assert source.verdict().lock == "adapter"
