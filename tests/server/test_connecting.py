import re

import aiohttp
import pytest
from yarl import URL

from parkplay_host.rig.phone import NotAdmitted, ScriptedPhone
from parkplay_host.room.views import public_view
from parkplay_host.server import limits
from tests.support.car import parked_car
from tests.support.phones import accepted, in_step, joined
from tests.support.raw_phone import raw_phone, socket_address
from tests.support.waiting import FakeClock, eventually


async def turned_away(url, token=None):
    phone = ScriptedPhone(url, token)
    try:
        await phone.connect()
    except NotAdmitted as refusal:
        return str(refusal)
    await phone.close()
    return None


async def test_joining_needs_the_code_in_any_case(car):
    site = car.url.rpartition("/")[0]
    assert await turned_away(site + "/") == "wrong_code"
    assert await turned_away(site + "/AAAAA", token="guess") == "wrong_code"
    assert await turned_away(car.url.lower()) is None


async def test_wrong_codes_are_rate_limited_but_a_seat_is_never_held_up(tmp_path):
    clock = FakeClock()
    with parked_car(tmp_path, clock=clock) as car:
        async with joined(car.url, 1) as (ana,):
            wrong = car.url[:-1] + "A"
            for _ in range(limits.WRONG_CODE_BURST):
                assert await turned_away(wrong) == "wrong_code"
            assert await turned_away(wrong) == await turned_away(car.url) == "too_many_guesses"
            assert await turned_away(wrong, ana.token) is None
            clock.advance(7)
            assert await turned_away(car.url) is None


async def test_the_newest_tab_wins_and_the_older_is_told(car):
    async with joined(car.url, 2) as (ana, ben):
        await accepted(ana, "start")
        await in_step([ana, ben])
        tab = ScriptedPhone(car.url, ben.token)
        await tab.connect()
        await ben.until(lambda view: ben.dismissed == "replaced")
        await ben.close()
        await accepted(tab, "react", reaction="wow")
        assert tab.view["me"]["hand"] == ben.view["me"]["hand"]
        assert [player["away"] for player in car.room_link.look()["room"]["players"]] == [False, False]
        await tab.close()
        await ana.until(lambda view: view["room"]["players"][1]["away"])


async def test_a_seat_survives_a_change_of_address(car):
    async with joined(car.url, 1) as (ana,):
        elsewhere = aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))
        async with raw_phone(car.url, ana.token, connector=elsewhere) as phone:
            assert '"me":{"id":1,"seat":0}' in phone.heard[-1]


@pytest.mark.slow
async def test_a_silent_phone_is_marked_away(car):
    async with raw_phone(car.url) as phone:
        await phone.ask("command", {"type": "join", "id": "1", "name": "Ana"})
        await eventually(lambda: car.room_link.look()["room"]["players"][0]["away"], timeout=12)


async def test_an_approved_claim_s_token_has_the_seat_and_the_old_one_only_the_right_to_it_back(car):
    async with joined(car.url, 2) as (ana, ben):
        await ben.close()
        await ana.until(lambda view: view["room"]["players"][1]["away"])
        other = ScriptedPhone(car.url)
        await other.connect()
        await accepted(other, "claim", player=2)
        await accepted(ana, "answer_claim", player=2, approve=True)
        await other.close()
        for phone, me in ((other, {"id": 2, "seat": 1}), (ben, {"taken": [2]})):
            phone.url = car.url[:-5] + "WRONG"  # a token needs no code
            await phone.connect()
            assert phone.view["me"] == me
            await phone.close()


async def test_only_players_get_the_invitation_and_only_while_parked(car):
    async with joined(car.url, 1) as (ana,), raw_phone(car.url) as stranger:
        assert (await ana.client.call("invite"))["url"] == car.url
        assert (await stranger.ask("invite"))["reason"] == "not_joined"
        car.lever.shift(parked=False)
        assert (await ana.client.call("invite"))["reason"] == "locked"


async def test_a_kiosk_reset_changes_the_code_and_dismisses_phones(tmp_path):
    with parked_car(tmp_path, kiosk=True) as car:
        url = car.url
        async with joined(url, 1) as (ana,):
            await ana.until(lambda view: view["me"].get("hand"))
            car.room_link.reset()
            await ana.until(lambda view: ana.dismissed == "room_over")
            await eventually(lambda: car.url != url)
            assert await turned_away(url, ana.token) == "wrong_code"


async def test_another_site_s_page_cannot_connect(car):
    async with aiohttp.ClientSession() as http:
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await http.ws_connect(socket_address(car.url), origin="http://elsewhere.test")


async def test_the_page_has_a_strict_policy_and_is_only_revalidated(car):
    async with aiohttp.ClientSession() as http:
        page = await http.get(car.url)
        policy = page.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert not re.search(r"unsafe|\*", policy)
        assert page.headers["Content-Encoding"] == "gzip"
        again = await http.get(car.url, headers={"If-None-Match": page.headers["ETag"]})
        assert again.status == 304
        assert (
            await (await http.get(car.url[:-1] + "A")).read() == await page.read()
        )  # it can't confirm a code


@pytest.mark.parametrize(
    "path",
    [
        "static/__init__.py",
        "static/%2e%2e/package.json",
        "static/..%2fpackage.json",
        "static/vendor",
        "game.sqlite",
    ],
)
async def test_only_the_page_s_own_files_are_served(car, path):
    async with aiohttp.ClientSession() as http:
        assert (await http.get(URL(car.url[:-5] + path, encoded=True))).status == 404


async def test_views_go_out_without_a_pause_in_which_a_lock_could_overtake_them(car):
    async with joined(car.url, 3) as phones:

        def show_in_one_go(room):
            with pytest.raises(StopIteration):  # a coroutine that never waited
                car.unit.phones.show(public_view(room.state) | {"turn": 99}).send(None)

        seen = []
        phones[-1].on_view = lambda view: seen.append(view["turn"])
        car.in_room(show_in_one_go)
        await eventually(lambda: 99 in seen)


async def test_a_fault_in_a_handler_is_logged_and_the_phone_plays_on(car, monkeypatch, caplog):
    async with joined(car.url, 1) as (ana,):
        monkeypatch.setattr("parkplay_host.room.lobby.set_pace", lambda *_: 1 / 0)
        await ana.client.emit("command", {"type": "set_pace", "id": "1", "pace": "fast"})
        await eventually(lambda: "ZeroDivisionError" in caplog.text)
        caplog.clear()  # any other error still fails the test
        assert (await ana.send("add_bot"))["ok"]
