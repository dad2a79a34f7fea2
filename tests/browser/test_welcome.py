import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.support.browser import button, expect_text
from tests.support.car import welcoming_car

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_welcome_page_leads_to_the_game_which_still_asks_for_its_code(tmp_path, handsets):
    with welcoming_car(tmp_path, advertise="car.test") as (car, port):
        address = car.url.split("/")[2]
        page = await handsets.open(f"http://127.0.0.1:{port}/welcome", size=(320, 568))
        await expect_text(page, address)
        await expect(page.get_by_role("link")).to_be_hidden()
        await expect(button(page, "Continue")).to_be_in_viewport(ratio=1)
        assert (await Axe().run(page)).violations_count == 0
        pressed = await button(page, "Continue").bounding_box()
        await button(page, "Continue").click()
        await expect_text(page, "You’re connected")
        link = await page.get_by_role("link").bounding_box()
        assert link["y"] + link["height"] <= pressed["y"]  # out of reach of a double tap
        async with page.context.expect_page() as opened:
            await page.get_by_role("link", name="Open in the browser").click()
        game = await opened.value
        await expect(game.get_by_role("textbox", name="code")).to_be_empty()
        assert game.url == f"http://{address}/"
