import pytest
from playwright.async_api import expect

from tests.support.browser import button, expect_text, hand, playable
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def take_turn(page):
    await expect(
        playable(page).or_(button(page, "Draw").and_(page.locator(":enabled"))).first
    ).to_be_visible()
    if not await playable(page).count():
        await button(page, "Draw").press("Enter")
        return
    if await button(page, "UNO!").is_enabled():
        await button(page, "UNO!").dispatch_event("click")
    card = playable(page).first
    wild = "Wild" in await card.get_attribute("aria-label")
    await card.dispatch_event("click")  # all that a screen reader sends
    if wild:
        await button(page, "Red").dispatch_event("click")


async def test_three_phones_play_a_round_through_accessible_names(car, handsets):
    pages = [await handsets.join(car.url, name) for name in ("Ana", "Ben", "Cleo")]
    assert not await pages[0].evaluate("isSecureContext")
    await expect(button(pages[1], "Start")).to_have_count(0)
    await button(pages[0], "Start").click()
    await eventually(lambda: car.room_link.look()["table"])
    for _ in range(400):
        view = car.room_link.look()
        if view["phase"] != "playing":
            break
        seat = view["table"]["turn"]
        await expect(hand(pages[seat])).to_have_count(view["table"]["counts"][seat])
        await take_turn(pages[seat])
        await eventually(lambda view=view: car.room_link.look()["turn"] > view["turn"])

    table = car.room_link.look()["table"]
    winner = table["outcome"]["winner"]
    await expect_text(pages[winner], "You win the round!")
    for page in pages:
        await expect(page.get_by_role("list", name="Scores")).to_contain_text(f"+{table['scores'][winner]}")
    await button(pages[2], "Next round").click()
    for page in pages:
        await expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
