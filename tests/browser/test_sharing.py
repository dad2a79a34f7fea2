"""Several players on one phone. Zoe's phone also holds Kid, who sits next to her."""

import signal
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import add_player, button, expect_hand, expect_no_card, expect_text, hand, resize
from tests.support.car import OPEN_WINDOWS, parked_car
from tests.support.command import head_unit
from tests.support.phones import moves
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def car(tmp_path):
    with parked_car(tmp_path, timing=OPEN_WINDOWS) as car:
        yield car


@pytest_asyncio.fixture(loop_scope="session")
async def phone(zoe):
    await add_player(zoe, "Kid")
    return zoe


async def expect_cover(page, name):
    await expect(button(page, f"Show {name}'s cards")).to_be_visible()
    await expect_no_card(page, pictures="img:not(.art-avatar)")


async def show(page, name, *cards):
    await expect_cover(page, name)
    await button(page, f"Show {name}'s cards").click()
    await expect_hand(page, *cards)


async def test_the_phone_holds_no_card_between_two_of_its_players(car, phone, company):
    [ana] = await company(1)
    car.lay_out("R1 G2 G3", "R2 Y2 Y3", "R3 B2 B3")
    await show(phone, "Zoe", "Red 1", "Green 2", "Green 3")
    await button(phone, "Red 1").click()
    await show(phone, "Kid", "Red 2", "Yellow 2", "Yellow 3")
    await button(phone, "Red 2").click()
    await expect_hand(phone, "Yellow 2", "Yellow 3")  # it stays with Kid while another phone is on turn
    await moves(ana, "play R3")
    await show(phone, "Zoe", "Green 2", "Green 3")

    car.lever.shift(False)
    await expect_no_card(phone)
    car.lever.shift(True)
    await button(phone, "Resume").click()
    await expect_cover(phone, "Zoe")


async def test_with_the_cover_off_the_hand_follows_the_turn(car, phone):
    await phone.get_by_role("switch", name="Cover cards between turns").click()
    await expect(phone.get_by_role("switch", name="Cover cards between turns")).not_to_be_checked()
    car.lay_out("R1 G2 G3", "R2 Y2 Y3")
    await button(phone, "Red 1").click()
    await expect_hand(phone, "Red 2", "Yellow 2", "Yellow 3")
    await button(phone, "Menu").click()
    await phone.get_by_role("switch", name="Cover cards between turns").click()
    await button(phone, "Close").click()
    await expect_cover(phone, "Kid")


async def test_calls_and_catches_are_made_for_the_right_seat_from_behind_the_cover(car, phone, company):
    await company(1)
    car.lay_out("R1 G2", "R2 Y2 Y3", "R3 B2 B3", draw="B7 B8")
    await show(phone, "Zoe", "Red 1", "Green 2")
    await button(phone, "Red 1").click()
    await expect(button(phone, "UNO!")).to_have_accessible_description("Zoe")
    await button(phone, "UNO!").click()
    await expect_cover(phone, "Kid")
    await eventually(lambda: car.room_link.look()["table"]["called"] == [0])

    car.lay_out("R1 G2", "R2 Y2 Y3", "R3 B2 B3", draw="B7 B8")
    await show(phone, "Zoe", "Red 1", "Green 2")
    await button(phone, "Red 1").click()
    await button(phone, "Kid – Catch Zoe!").click()
    await expect_cover(phone, "Kid")
    await eventually(lambda: car.hands[0] == ["B7", "B8", "G2"])


async def test_a_challengers_look_is_not_passed_on_with_the_phone(car, phone, company):
    [ana] = await company(1)
    car.lay_out("G1 G2", "Y2 Y3", "W4 B7 B8", turn="C", wild_draw_four="challenge")
    await moves(ana, "play W4 green")
    await show(phone, "Zoe", "Green 1", "Green 2")
    await button(phone, "Challenge").click()
    await expect(phone.get_by_role("dialog").get_by_role("img", name="Blue 7")).to_be_visible()
    await button(phone, "Close").click()
    await show(phone, "Kid", "Yellow 2", "Yellow 3")
    assert "Blue 7" not in await phone.content()


async def test_a_swap_and_a_jump_in_between_two_on_one_phone(car, phone, company):
    [ana] = await company(1)
    car.lay_out("R7 R3 G2 G3", "Y1 Y2 Y3", "R3 B2 B3", draw="B9", seven_zero=True, jump_in=True)
    await show(phone, "Zoe", "Red 3", "Red 7", "Green 2", "Green 3")
    await button(phone, "Red 7").click()
    await button(phone, "Kid: 3 cards").click()
    await show(phone, "Kid", "Red 3", "Green 2", "Green 3")
    await button(phone, "Draw").click()
    await button(phone, "Switch to Zoe").click()
    await show(phone, "Zoe", "Yellow 1", "Yellow 2", "Yellow 3")
    await button(phone, "Switch to Kid").click()
    await show(phone, "Kid", "Red 3", "Green 2", "Green 3", "Blue 9")
    await button(phone, "Switch to Zoe").click()
    await moves(ana, "play R3")
    await button(phone, "I am Kid").click()
    await show(phone, "Kid", "Red 3", "Green 2", "Green 3", "Blue 9")
    await button(phone, "Red 3").click()
    await expect_hand(phone, "Green 2", "Green 3", "Blue 9")


async def test_a_player_moves_to_a_phone_of_their_own(car, phone, handsets):
    car.lay_out("R1 G2 G3", "R2 Y2 Y3")
    own = await handsets.open(car.url)
    await button(own, "I am Kid").click()
    await expect_text(phone, "Move Kid to another phone, with seat and cards?")
    await expect(hand(own)).to_have_count(0)
    await button(phone, "Allow").click()
    await expect_hand(own, "Red 2", "Yellow 2", "Yellow 3")
    await expect_text(phone, "Kid now plays on another phone.")
    await expect(hand(phone)).to_have_count(0)
    await phone.get_by_role("button", name="Show").click()
    await expect_hand(phone, "Red 1", "Green 2", "Green 3")


async def test_the_menu_adds_players_too_but_no_fifth(car, phone):
    await button(phone, "Menu").click()
    await add_player(phone, "Gran")
    await add_player(phone, "Tot")
    await add_player(phone, "Rex", refusal="Four players is the most for one phone.")
    assert car.names == ["Zoe", "Kid", "Gran", "Tot"]


async def test_the_seats_come_back_together_after_a_reload_and_a_power_cut(tmp_path, handsets):
    async def hands():
        held = {}
        for name in ("Zoe", "Kid"):
            await phone.reload()
            await expect(phone.get_by_role("button", name="Show")).to_be_visible()
            if not await button(phone, f"Show {name}'s cards").count():
                await button(phone, f"I am {name}").click()
            await expect_cover(phone, name)
            await button(phone, f"Show {name}'s cards").click()
            await expect(hand(phone).nth(6)).to_be_visible()
            held[name] = await hand(phone).evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")
        await phone.evaluate("document.fonts.ready")  # or stopping the head unit would cut a load short
        return held

    with head_unit(tmp_path, "--seed", 1) as first:
        phone = await handsets.join(first.url, "Zoe")
        await add_player(phone, "Kid")
        await button(phone, "Start").click()
        await expect(phone.get_by_role("button", name="Show")).to_be_visible()
        before = await hands()
        first.stop(signal.SIGKILL)
    with head_unit(tmp_path, port=urlsplit(first.url).port):
        await button(phone, "Resume").click(timeout=60_000)
        await expect(button(phone, "Resume")).to_have_count(0)
        await expect(hand(phone)).to_have_count(0)
        assert await hands() == before and before["Zoe"] != before["Kid"]


async def test_a_sheet_says_whose_turn_it_is_and_a_long_name_leaves_its_title_whole(car, zoe):
    await add_player(zoe, "Maximiliane Theodora")
    await resize(zoe, 320, 568)
    car.lay_out("R1 G2 G3", "R2 Y2 Y3", turn="B")
    await expect_cover(zoe, "Maximiliane Theodora")
    await button(zoe, "Menu").click()
    await expect(zoe.get_by_role("dialog").get_by_role("img", name="Maximiliane Theodora")).to_be_visible()
    title = await zoe.get_by_role("heading", name="Menu").bounding_box()
    assert title["height"] < 40


async def test_whoever_draws_sees_the_card_before_the_cover_comes_by_itself(car, phone, company):
    await company(1)
    car.lay_out("G2 G3", "R2 Y2", "R3 B2", draw="B9")
    await show(phone, "Zoe", "Green 2", "Green 3")
    await button(phone, "Draw").click()
    await expect(button(phone, "Blue 9")).to_have_accessible_description("New card")
    await expect_cover(phone, "Kid")


async def test_the_cover_names_one_player_to_move_and_confirms_a_catch(car, phone, company):
    [ana] = await company(1)
    car.lay_out("G2 G3", "R2 Y2", "R3 B2", turn="C")
    await expect(phone.locator(".handing")).to_have_text(
        "Ana’s turn Meanwhile, Zoe may take a look.", use_inner_text=True
    )
    await moves(ana, "play R3")
    await button(phone, "Kid – Catch Ana!").click()
    await expect_text(phone, "Kid – You caught Ana!")
