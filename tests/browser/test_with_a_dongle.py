"""What a phone says when the car is switched off, and when the head unit leaves the car alone."""

import pytest
from playwright.async_api import expect

from tests.browser.test_safety import expect_no_card
from tests.support.browser import button, expect_text, hand
from tests.support.command import head_unit
from tests.support.obd import Clone, patient_profile
from tests.support.phones import joined
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_phone_tells_that_the_car_is_off_and_wakes_a_resting_head_unit(tmp_path, handsets):
    (tmp_path / "settings.toml").write_text("stay_parked = 0.05\nobd_idle_minutes = 0.2")
    flags = ["--config", tmp_path / "settings.toml", "--vehicle", patient_profile(tmp_path), "--seed", 1]
    with Clone(tmp_path) as dongle, head_unit(tmp_path / "state", *flags, signal=dongle.signal) as command:
        zoe = await handsets.join(await eventually(lambda: command.url), "Zoe")
        async with joined(command.url, 1):
            await button(zoe, "Start").click()
            await expect(hand(zoe).first).to_be_visible()

            dongle.shift(0xFF)
            await expect_text(zoe, "The car is off")
            await expect(hand(zoe).first).to_be_visible()
            await expect(zoe.get_by_role("alert")).to_contain_text("Switch the ignition on to play")
            await expect_no_card(zoe)

            await expect(zoe.get_by_role("alert")).to_contain_text("Parkplay is resting", timeout=30_000)
            await expect_no_card(zoe)
            dongle.shift("P")
            await button(zoe, "Wake it up").dblclick()
            await button(zoe, "Resume").click()
            await expect(hand(zoe).first).to_be_visible()
