import asyncio
import json
from importlib.metadata import version
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from parkplay_host.app.publisher import Publisher
from parkplay_host.app.watchdog import STOPPED_AFTER
from parkplay_host.server.limits import WRONG_CODE_BURST
from tests.support.car import parked_car
from tests.support.command import head_unit
from tests.support.phones import accepted, joined
from tests.support.waiting import FakeClock, wait_for


def health(url):
    try:
        response = urlopen(urljoin(url, "/health"), timeout=30)
    except HTTPError as error:
        response = error
    with response:
        assert response.headers.get_content_type() == "application/json"
        assert response.headers["Cache-Control"] == "no-store"
        report = json.load(response)
    assert report.pop("version") == version("parkplay")
    assert response.status == (200 if report["ok"] else 503)
    return report


async def test_it_gives_the_phase_and_nothing_of_the_players(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        async with joined(car.url, 2) as phones:
            assert health(car.url) == {"ok": True, "parked": True, "phase": "lobby"}
            await accepted(phones[0], "start")
            assert health(car.url) == {"ok": True, "parked": True, "phase": "playing"}


def test_it_follows_the_gate_and_notices_a_room_that_has_stopped(tmp_path, monkeypatch):
    clock = FakeClock()
    with parked_car(tmp_path, clock=clock) as car:
        url, freed, stuck, publish = car.url, asyncio.Event(), [], Publisher.publish

        async def hang(publisher):
            stuck.append(True)
            await freed.wait()

        monkeypatch.setattr(Publisher, "publish", hang)
        wait_for(lambda: stuck)
        car.lever.shift(parked=False)  # the room can't have noticed
        assert health(url) == {"ok": True, "parked": False, "phase": "locked"}
        clock.advance(STOPPED_AFTER)
        car.unit.pulse.frame_drawn()
        assert not health(url)["ok"]
        monkeypatch.setattr(Publisher, "publish", publish)
        car.in_room(lambda room: freed.set())
        wait_for(lambda: health(url)["ok"])


def test_it_notices_a_screen_that_has_stopped(tmp_path):
    clock = FakeClock()
    with parked_car(tmp_path, clock=clock) as car:
        assert health(car.url)["ok"]
        clock.advance(STOPPED_AFTER)
        ticks = car.unit.pulse.ticks
        wait_for(lambda: car.unit.pulse.ticks > ticks + 1)
        assert health(car.url) == {"ok": False, "parked": True, "phase": "lobby"}
        car.unit.pulse.frame_drawn()
        assert health(car.url)["ok"]


async def test_asking_is_neither_a_person_nor_a_guess(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        noticed = []
        car.lever.notice_person = lambda: noticed.append(True)
        for _ in range(WRONG_CODE_BURST + 1):
            health(car.url)
        assert not noticed
        async with joined(car.url, 1):
            assert noticed


@pytest.mark.slow
@pytest.mark.parametrize(("command", "phase"), [("play", "lobby"), ("demo", "playing")])
def test_the_real_command_answers(tmp_path, command, phase):
    with head_unit(tmp_path, command=command) as unit:
        assert health(unit.url) == {"ok": True, "parked": True, "phase": phase}
