import asyncio
import json
import re
from contextlib import AsyncExitStack
from random import Random

import pytest

from parkplay_engine.for_host import KIND_OF
from parkplay_host.protocol.commands import Resume
from tests.support.car import parked_car
from tests.support.command import head_unit
from tests.support.phones import accepted, joined, play_until
from tests.support.raw_phone import raw_phone
from tests.support.waiting import FakeClock

CARD = re.compile(r"(?<![\w-])(?:[RYGB](?:\+?[0-9]|[SRDEAF])|W(?:R4|[0-9]+|[XC])?)(?![\w-])")
EVERYTHING = {
    "wild_draw_four": "challenge",
    "stacking": True,
    "seven_zero": True,
    "jump_in": True,
    "target": 150,
    "answers": "deflect",
    "runs": True,
    "plain_finish": True,
}
each_deck = pytest.mark.parametrize(
    "deck",
    [{}, {"deck": "ruthless", "knockout": 15, "target": 0}, {"deck": "two_sided", "knockout": 15}],
    ids=["full", "ruthless", "two_sided"],
)


def on_the_table(round):
    """The top card, the cause of a penalty or a Flip, the next card's back, and at the end all hands."""
    played = {event.card for event in round.history if event.card}
    blamed = {card for card in played if KIND_OF[card].effect not in (None, "skip", "reverse")}
    left = (card for hand in round.hands for card in hand if round.outcome)
    return {round.top, round.next_back, *blamed, *left}


def seen_by(round, seat):
    """Its own faces that are up, and the hidden ones of the others."""
    backs = round.hidden.hands if round.hidden else ()
    return {*round.hands[seat], *(card for other, hand in enumerate(backs) if other != seat for card in hand)}


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, clock=FakeClock()) as car:
        yield car


@each_deck
async def test_no_byte_of_a_whole_match_names_a_card_that_the_phone_may_not_know(car, deck):
    random, room, challenges, checked = Random(3), car.unit.room, 0, 0
    async with AsyncExitStack() as stack:
        phones = [await stack.enter_async_context(raw_phone(car.url)) for _ in range(6)]

        async def command(seat, type, **fields):
            sent = {"type": type, "id": str(random.random()), "turn": room.state.table.step} | fields
            assert (await phones[seat].ask("command", sent))["ok"], sent

        for seat in range(4):
            await command(seat, "join", name=f"Player {seat}")
        await command(0, "set_rules", options=EVERYTHING | deck, minutes=0)
        await command(0, "start")
        await command(4, "join", name="Watcher")  # and the sixth never joins

        async def audit(peek):
            """Go through all that each phone was sent since the last audit."""
            round, cards = room.state.table.match.round, 0
            for seat, phone in enumerate(phones):
                await phone.ask("check")
                own = seen_by(round, seat) if seat < len(round.hands) else ()
                allowed = {*own, *on_the_table(round), *peek.get(seat, ())} if seat < 5 else set()
                named = CARD.findall("".join(phone.heard))
                assert set(named) <= allowed, (seat, phone.heard)
                cards += len(named)
                phone.heard.clear()
            return cards

        peek = {}
        while room.state.table.phase != "match_over":
            room.state.clock.advance(4)  # past every hold
            await asyncio.wrap_future(car.room_link.send(Resume()))  # refused, but what was due has gone out
            checked += await audit(peek)
            round = room.state.table.match.round
            if round.outcome:
                peek = {}
                await command(0, "next_round")
                continue
            moves = [move for seat in range(len(round.hands)) for move in round.legal_moves(seat)]
            move = random.choice([move for move in moves if move.action != "draw"] or moves)
            if move.action == "challenge":
                peek, challenges = {move.seat: round.suspect.hand}, challenges + 1
            elif move.action not in ("uno", "catch"):
                peek = {}
            await command(move.seat, "move", move=str(move)[2:])
        checked += await audit(peek)
    assert (challenges or deck.get("deck") == "ruthless") and checked > 1000


@each_deck
async def test_a_shared_phone_is_sent_no_hand_but_the_one_that_was_asked_for_since_it_was_passed_on(
    car, deck
):
    """Seats 0 to 2 share a phone, and seat 3 has its own. A player's id is the seat plus one."""
    random, room, tried = Random(3), car.unit.room, set()
    asked = None  # the seat whose player has the phone, and has tapped to see their cards

    async def command(phone, type, **fields):
        sent = {"type": type, "id": str(random.random()), "turn": room.state.table.step} | fields
        assert (await phone.ask("command", sent))["ok"], sent

    async def audit(peek=()):
        await shared.ask("check")
        round = room.state.table.match.round
        own = set() if asked is None else seen_by(round, asked)
        assert own <= set(CARD.findall("".join(shared.heard))) <= {*own, *on_the_table(round), *peek}
        shared.heard.clear()

    async with raw_phone(car.url) as shared, raw_phone(car.url) as other:
        for seat, phone in enumerate((shared, shared, shared, other)):
            await command(phone, "join", name=f"Player {seat}", share=True)
        await command(shared, "set_rules", options=EVERYTHING | deck, minutes=0)
        await command(shared, "start")
        await audit()
        while room.state.table.phase != "match_over":
            room.state.clock.advance(4)  # past every hold
            await asyncio.wrap_future(car.room_link.send(Resume()))  # refused, but what was due has gone out
            round = room.state.table.match.round
            if round.outcome:
                await command(other, "next_round")
                await audit()
                continue
            await command(shared, "set_avatar", avatar=0, by=1)  # so that there is a view to audit
            await audit()
            moves = [move for seat in range(4) for move in round.legal_moves(seat)]
            move = random.choice([move for move in moves if move.action != "draw"] or moves)
            ours, by = move.seat < 3, move.seat + 1
            if ours and move.action != "catch" and asked != move.seat:
                await command(shared, "pass_phone", player=by)
                asked = None
                await audit()
                await command(shared, "show_cards", by=by)
                asked = move.seat
                await audit()
            await command(shared if ours else other, "move", move=str(move)[2:], by=by)
            if ours:
                tried.add("jump-in" if move.action == "play" and move.seat != round.turn else move.action)
            if ours and move.action == "challenge":
                await audit(peek=round.suspect.hand)
                await command(shared, "pass_phone")
            if move.action not in ("uno", "catch") and room.state.table.match.round.turn not in (asked, 3):
                asked = None
            await audit()
    assert tried >= {"play", "draw", "uno", "catch", "jump-in"} and tried & {"challenge", "color"}


async def test_what_a_phone_is_sent_does_not_depend_on_hidden_cards(tmp_path):
    async def heard_by_ana(folder, ben, cleo, draw):
        with parked_car(folder, clock=FakeClock()) as car:
            async with joined(car.url, 3) as phones:
                car.lay_out("R1 G2 G3", f"R2 {ben}", cleo, draw=draw)
                await phones[0].until(lambda view: view["table"])
                heard = []
                phones[0].on_view = heard.append
                for step, (phone, move) in enumerate(
                    zip(phones, ("play R1", "play R2", "draw"), strict=True)
                ):
                    await phone.until(lambda view, step=step: view["turn"] == 2 + step)
                    await accepted(phone, "move", move=move)
                await phones[0].until(lambda view: view["turn"] == 5)
                return json.dumps(heard)

    one = await heard_by_ana(tmp_path / "one", "W4 R9", "Y1 B7", "G9")
    assert one == await heard_by_ana(tmp_path / "other", "B3 YS", "RD W", "Y4")


async def test_what_a_phone_is_sent_does_not_depend_on_its_own_hidden_faces_or_their_pairing(tmp_path):
    async def heard_by_ana(folder, ana, moves):
        with parked_car(folder, clock=FakeClock()) as car:
            async with joined(car.url, 2) as phones:
                draw = "Y1/Y1 Y2/Y2"
                car.lay_out(ana, "R2/Y3 RF/B1 B8/B2 B9/B3", top="G5/G5 R5/R5", draw=draw, deck="two_sided")
                await phones[0].until(lambda view: view["table"])
                heard = [json.dumps(phones[0].view["me"])]
                phones[0].on_view = lambda view: heard.append(json.dumps(view))
                for step, (seat, move) in enumerate(moves):
                    await phones[seat].until(lambda view, step=step: view["turn"] == 2 + step)
                    await accepted(phones[seat], "move", move=move)
                await phones[0].until(lambda view: view["turn"] == 2 + len(moves))
                return heard

    by_day = [(0, "play R1"), (1, "play R2"), (0, "draw")]
    one = await heard_by_ana(tmp_path / "one", "R1/G7 R3/G8 R4/G9", by_day)
    assert "Y3" in one[0] and one == await heard_by_ana(tmp_path / "other", "R1/WX R3/BE R4/R+5", by_day)

    # A Flip shows her the night faces. Which day face lies behind each must still be a secret.
    flipped = [(0, "play R1"), (1, "play RF")]
    one = await heard_by_ana(tmp_path / "paired", "R1/G7 R3/G8 R4/G9", flipped)
    assert "play G8" in one[-1] and one == await heard_by_ana(
        tmp_path / "crossed", "R1/G7 R3/G9 R4/G8", flipped
    )


async def test_tokens_and_hands_stay_out_of_the_output_and_the_log(tmp_path):
    with head_unit(tmp_path, "--seed", 2) as unit:
        async with joined(unit.url, 3) as phones:
            await accepted(phones[0], "start")
            await play_until(phones, "round_over")
        unit.stop()
    logs = "".join(unit.out) + unit.stderr + (tmp_path / "gate.log").read_text()
    disk = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert not CARD.search(logs)
    for phone in phones:
        assert len(phone.token) >= 32
        assert phone.token not in logs and phone.token.encode() not in disk
