"""An answer that has arrived is judged before a move is, wherever the source's thread was held up."""

import pytest

from parkplay_host.sources.obd.answers import Answers
from parkplay_host.sources.obd.dongle import Dongle
from tests.support.stalls import Stall
from tests.support.waiting import wait_for


@pytest.mark.parametrize("wifi", [False, True])
@pytest.mark.parametrize("where", ["in the port", "read, but not judged"])
def test_an_answer_that_says_drive(plug_in, where, wifi, monkeypatch):
    drive = plug_in("nissan-leaf-obd", wifi=wifi)
    drive.park()
    drive.next_round()
    asked = len(drive.dongle.requests)
    drive.dongle.shift("D")
    if where == "in the port":
        stall = Stall(monkeypatch, Dongle, "_read", when=lambda dongle, wait: wait and gear_is_asked())
    else:
        stall = Stall(monkeypatch, Answers, "hear")

    def gear_is_asked():
        wait_for(drive.source._holds_reply)
        return len(drive.dongle.requests) > asked

    with stall:
        stall.begin(drive.begin_round)
        assert stall.drain(drive.source).lock == "gear"


def test_between_rounds_and_while_an_answer_is_awaited_there_is_nothing_to_wait_for(plug_in):
    drive = plug_in()
    drive.park()
    drive.next_round()
    assert not drive.source._holds_reply()
    drive.dongle.hang()
    sent = len(drive.dongle.sent)
    drive.begin_round()
    wait_for(lambda: len(drive.dongle.sent) > sent)
    drive.source.drain()
    assert drive.verdict.parked


def test_a_dongle_that_is_lost_in_mid_answer_ends_the_wait_by_locking(plug_in):
    drive = plug_in()
    drive.park()
    drive.next_round()
    drive.dongle.unplug()
    drive.begin_round()
    drive.locks("adapter")
    drive.source.drain()
    assert not drive.verdict.parked
