"""A command says how much its sender had heard, and one that the sender has given up on does nothing."""

import asyncio
import json

import pytest

from parkplay_host.rig import phone as scripted
from parkplay_host.server.limits import LATE_AFTER
from parkplay_host.server.wire import Wire
from tests.browser.relay import relayed
from tests.support.car import parked_car
from tests.support.raw_phone import raw_phone
from tests.support.waiting import FakeClock


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        yield car


def join(phone, id, **fields):
    heard = sum(message.startswith(('42["view"', '42["beat"')) for message in phone.heard)
    return {"type": "join", "id": id, "name": "Ana", "heard": heard} | fields


def token_of(phone):
    return next(json.loads(message[2:])[1] for message in phone.heard if message.startswith('42["token"'))


@pytest.mark.parametrize(("delay", "seated"), [(LATE_AFTER - 0.1, ["Ana"]), (LATE_AFTER + 0.1, [])])
async def test_a_command_counts_only_while_its_sender_still_waits(car, delay, seated):
    async with raw_phone(car.url) as phone:
        command = join(phone, "1")
        car.unit.room.state.clock.advance(delay)
        reply = await phone.ask("command", command)
        assert (car.names, reply.get("reason")) == (seated, None if seated else "late")


async def test_after_a_late_command_a_second_try_is_in_time(car):
    async with raw_phone(car.url) as phone:
        car.unit.room.state.clock.advance(60)
        assert (await phone.ask("command", join(phone, "1", heard=1)))["reason"] == "late"
        assert (await phone.ask("command", join(phone, "1")))["ok"]


async def test_a_command_that_does_not_say_what_was_heard_is_never_late(car):
    async with raw_phone(car.url) as phone:
        car.unit.room.state.clock.advance(60)
        assert (await phone.ask("command", {"type": "join", "id": "1", "name": "Ana"}))["ok"]


async def test_the_token_comes_before_the_join_and_a_new_connection_with_it_ends_the_old(car):
    async with raw_phone(car.url) as old, raw_phone(car.url, token_of(old)) as new:
        assert "replaced" in await old.hear('42["dismissed",')
        assert (await new.ask("command", join(new, "1")))["token"] == token_of(old)
    assert car.names == ["Ana"]


@pytest.mark.parametrize(("gives_up_after", "seated"), [(0, []), (60, ["Ana"])])
async def test_the_scripted_phone_says_what_it_has_heard_and_tries_again_as_the_page_does(
    car, monkeypatch, gives_up_after, seated
):
    monkeypatch.setattr(scripted, "GIVE_UP", gives_up_after)
    async with relayed(car.url) as wifi:
        phone = scripted.ScriptedPhone(wifi.url)
        await phone.connect()
        wifi.stall("up")
        reply = asyncio.create_task(phone.send("join", name="Ana"))
        await asyncio.sleep(0)
        await asyncio.to_thread(car.in_room, lambda room: room.state.clock.advance(3))
        wifi.release()
        assert ((await reply).get("reason"), car.names) == (None if seated else "late", seated)
        await phone.close()


async def test_a_check_is_not_confirmed_to_a_phone_that_has_yet_to_be_sent_a_lock(car, monkeypatch):
    async with raw_phone(car.url) as phone:
        assert await phone.ask("check", {}) == {"ok": True}
        monkeypatch.setattr(Wire, "stalled", lambda *_: True)
        car.lever.shift(parked=False)
        assert (await phone.ask("check", {}))["reason"] == "locked"
