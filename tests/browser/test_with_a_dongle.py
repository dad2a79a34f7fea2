"""What a phone says when the car is switched off, and when the head unit leaves the car alone."""

import pytest
from playwright.async_api import expect

from tests.browser.test_safety import expect_no_card
from tests.support.browser import button, expect_text, hand
from tests.support.command import head_unit
from tests.support.obd import ANY_CAR, Clone, patient_profile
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


async def test_any_car_says_what_to_do_and_brings_the_game_back_at_the_next_stop(tmp_path, handsets):
    flags = ["--vehicle", patient_profile(tmp_path, ANY_CAR), "--seed", 1, "--bots", 1]
    with Clone(tmp_path, ANY_CAR, bits=29) as dongle:
        dongle.switch_off()
        with head_unit(tmp_path / "state", *flags, signal=dongle.signal) as command:
            await eventually(lambda: "Switch the ignition on, then off" in "".join(command.out + command.err))
            dongle.run(rpm=0)
            await eventually(lambda: "Switch the car off to play" in "".join(command.out + command.err))
            assert "Join" not in "".join(command.out + command.err)
            dongle.switch_off()
            zoe = await handsets.join(await eventually(lambda: command.url), "Zoe")
            await button(zoe, "Start").click()
            await expect(hand(zoe).first).to_be_visible()

            dongle.run(kmh=50)
            await expect(zoe.get_by_role("alert")).to_contain_text("The car is moving")
            dongle.run(rpm=0)
            await expect(zoe.get_by_role("alert")).to_contain_text("Switch the car off to play")
            await expect_no_card(zoe)
            dongle.switch_off()
            await button(zoe, "Resume").click()
            await expect(hand(zoe).first).to_be_visible()
