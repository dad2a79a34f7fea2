"""Seeded matches with cuts, reloads and absences. Zoe, in seat A, plays in the browser by its words alone."""

import re
from collections import Counter
from itertools import takewhile
from random import Random

import pytest
from playwright.async_api import expect

from parkplay_engine import Rules
from parkplay_host.rig.phone import DEALS
from parkplay_host.room.timing import Timing
from tests.browser.relay import relayed
from tests.support.browser import button, hand, playable
from tests.support.car import parked_car
from tests.support.phones import accepted
from tests.support.waiting import FakeClock, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

# By preset: options that make for short matches, how many steps are taken, and the seed.
GAMES = {
    "party": ({"hand_size": 5, "target": 60, "answers": "deflect", "wild_draw_four": "challenge"}, 130, 4),
    "ruthless": ({"hand_size": 4, "target": 260, "knockout": 15}, 30, 1),
    "day_and_night": ({"hand_size": 3, "target": 20}, 30, 1),
}
CARDS = re.compile(r"(?:you take|you get|and take|drew|taken) (\d+) card")
LATEST_STEP = """window.WebSocket = class extends WebSocket {
    constructor(...where) {
        super(...where);
        this.addEventListener("message", ({ data }) => {
            if (data.startsWith('42["view"')) window.step = JSON.parse(data.slice(2))[1].turn;
        });
    }
}"""


@pytest.fixture
def car(tmp_path):
    timing = Timing(bot_pace=0, catch_from=0, catch_until=0, call_grace=0, cover_after=5, host_after=1e6)
    with parked_car(tmp_path, timing=timing, clock=FakeClock()) as car:
        yield car


class Game:
    """Keeps its own count, from the true hands, of the cards that Zoe has yet to be told about."""

    def __init__(self, car, page, others, random):
        self.car, self.page, self.others, self.random = car, page, others, random
        self.owed, self.seen, self.fresh_deal = 0, Counter(), True
        self.match = self.round = None

    def catch_up(self, *, own_move=False):
        def settled(room):
            for _ in range(20):  # until any stand-in has done
                room.tick()
            return room.state.table.match, room.state.table.match.round, room.state.table.step

        before, (match, self.round, self.step) = self.round, self.car.in_room(settled)
        same_deal, self.match = match is self.match, match
        if not same_deal or own_move:
            self.owed, self.fresh_deal = 0, not same_deal
        for event in self.round.history[len(before.history) if same_deal else 0 :]:
            self.fresh_deal &= not same_deal
            if event.kind == "knockout" and event.seat == 0:
                self.owed = 0
                self.seen["knocked out"] += 1
            elif event.kind == "rotate" or (event.kind == "swap" and 0 in (event.seat, event.target)):
                self.owed = 0 if own_move else self.size_after(event)
            elif event.seat == 0 and (event.kind == "penalty" or (event.kind == "draw" and not own_move)):
                self.owed += event.cards

    @property
    def zoe_has_moved(self):
        return any(
            event.seat == 0 and event.kind in ("play", "draw", "color") for event in self.round.history
        )

    def size_after(self, exchange):
        """Of Zoe's hand, counted back from now."""
        since = takewhile(lambda event: event is not exchange, reversed(self.round.history))
        own = [event for event in since if event.seat == 0]
        taken = sum(event.cards for event in own if event.kind in ("draw", "penalty"))
        shed = sum(event.cards for event in own if event.kind == "discard_all")
        return len(self.round.hands[0]) - taken + shed + sum(event.kind == "play" for event in own)

    async def check_and_maybe_read(self):
        await self.page.wait_for_function("(step) => window.step === step", arg=self.step, polling=10)
        over = self.round.outcome is not None
        await expect(hand(self.page)).to_have_count(0 if over else len(self.round.hands[0]))
        text = " ".join(await self.page.locator(".message p, .verdict").all_inner_texts())
        told = sum(map(int, CARDS.findall(text.replace("You", "you"))))
        assert told == (0 if over else self.owed), text
        if self.fresh_deal and not self.zoe_has_moved:
            assert re.fullmatch(r"(\w+ Draw Two: you take 2 cards\.)?", text)
        self.seen["explained"] += bool(told)
        if text and self.random.random() < 0.3:
            for control in (button(self.page, "OK"), button(self.page, "Close")):
                if await control.count():
                    await control.click()
                    await expect(control).to_have_count(0)
            await expect(self.page.locator(".message p")).to_have_count(0)
            self.owed = 0

    async def zoe_moves(self):
        page, choices = self.page, self.page.locator(".colors button, .targets button")
        wanted = [
            choices,
            button(page, "Challenge"),
            playable(page),
            button(page, "Pass"),
            button(page, "Draw"),
        ]
        for controls in wanted:
            if count := await controls.count():
                await controls.nth(self.random.randrange(count)).press("Enter")
                break
        if controls is not choices and await choices.count() and self.round.color:
            await choices.first.press("Enter")
        await page.wait_for_function("(step) => window.step > step", arg=self.step, polling=10)
        self.catch_up(own_move=True)

    async def another_moves(self):
        for phone in self.others:
            await phone.until(lambda view: view["turn"] == self.step)
        if self.round.outcome:
            self.seen[self.others[0].view["phase"]] += 1
            await accepted(self.others[0], DEALS[self.others[0].view["phase"]])
        else:
            legal = [move for seat in (1, 2) for move in self.round.legal_moves(seat)]
            move = self.random.choice([move for move in legal if move.action != "draw"] or legal)
            await accepted(self.others[move.seat - 1], "move", move=str(move)[2:])
        self.catch_up()

    async def be_away(self, *, long):
        url = self.page.url
        await self.page.goto("about:blank")
        await eventually(lambda: self.car.in_room(lambda room: len(room.state.presence.connected) == 2))
        if long:
            self.car.unit.room.state.clock.advance(5)
            self.catch_up()
        for _ in range(40):  # at most until just after the next deal
            if self.round.turn == 0:
                break
            await self.another_moves()
            if self.fresh_deal:
                self.seen["away at a deal"] += long
                break
        await self.page.goto(url)
        await expect(button(self.page, "React")).to_be_visible()


@pytest.mark.parametrize("preset", GAMES)
async def test_every_card_that_a_hand_gains_is_explained_once_and_no_message_outlives_its_deal(
    car, handsets, company, preset
):
    options, steps, seed = GAMES[preset]
    random = Random(seed)
    async with relayed(car.url) as wifi:
        page = await handsets.join(wifi.url, "Zoe", script=LATEST_STEP)
        game = Game(car, page, await company(2), random)
        car.set_table(rules=Rules.preset(preset, **options), minutes=0)
        await button(page, "Start").click()
        await expect(hand(page).first).to_be_visible()
        game.catch_up()
        for _ in range(steps):
            await game.check_and_maybe_read()
            chance = random.random()
            if chance < 0.07:
                await game.be_away(long=chance < 0.04)
            elif chance < 0.11:
                wifi.cut()
                await page.evaluate("window.step = -1")
                if game.round.turn != 0:
                    await game.another_moves()
                await expect(button(page, "React")).to_be_visible()
            else:
                await (game.zoe_moves() if game.round.turn == 0 else game.another_moves())
    assert game.seen["explained"] > (10 if preset == "party" else 0), game.seen
    also = {"party": ["round_over", "away at a deal"], "ruthless": ["knocked out"]}.get(preset, [])
    assert all(game.seen[each] for each in ("match_over", *also)), game.seen
