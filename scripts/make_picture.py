"""Makes the README's picture: a real head unit and a real browser, some way into a seeded game.

Run from the project's root: .venv/bin/python -m scripts.make_picture
"""

import asyncio
import io
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pygame
from PIL import Image, ImageDraw

from parkplay_host.common.clock import now
from parkplay_host.display.window import Window
from parkplay_host.rig.phone import ScriptedPhone
from parkplay_host.settings import Screen, Settings
from tests.support.browser import chromium, hand, insecure, new_phone
from tests.support.car import Car, parked_car
from tests.support.phones import accepted, in_step, joined, play_one, play_until
from tests.support.waiting import eventually

TARGET = Path("docs/table-and-phone.jpg")
SEED = 3
MARGIN, BEZEL, HEIGHT = 40, 18, 1080


def worth_a_picture(phone: ScriptedPhone) -> bool:
    table, me = phone.view["table"], phone.view["me"]
    choices = {move.split()[1] for move in phone.moves if move.startswith("play")}
    return bool(table["called"]) and len(me["hand"]) >= 5 and len(choices) >= 2 and table["turn"] == 0


async def play(car: Car, window: Window) -> bytes:
    """Returns the first player's screen, once the table is at rest."""
    async with joined(car.url, 6) as phones, chromium() as browser:
        await accepted(phones[0], "start")
        await play_until(phones, "round_over")
        for _ in range(2000):
            await play_one(phones)
            await in_step(phones)
            if worth_a_picture(phones[0]):
                break
        context = await new_phone(browser, size=(390, 760), device_scale_factor=2)
        await context.add_init_script(f"localStorage.setItem('parkplay.token', {phones[0].token!r})")
        page = await context.new_page()
        await page.goto(insecure(car.url))
        await hand(page).first.wait_for()
        await eventually(lambda: not window.dashboard.timeline.moving(now()))
        screen = await page.screenshot(animations="disabled")
        car.console.quit()
        return screen


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    screens = [s.resize((s.width * HEIGHT // s.height, HEIGHT), Image.Resampling.LANCZOS) for s in screens]
    width = sum(screen.width + 2 * BEZEL + MARGIN for screen in screens) + MARGIN
    picture = Image.new("RGB", (width, HEIGHT + 2 * (BEZEL + MARGIN)), "#1b2030")
    left = MARGIN
    for screen in screens:
        case = (left, MARGIN, left + screen.width + 2 * BEZEL, picture.height - MARGIN)
        ImageDraw.Draw(picture).rounded_rectangle(case, 48, "black", "#4a5168", 3)
        corners = Image.new("L", screen.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *screen.size), 48 - BEZEL, "white")
        picture.paste(screen, (left + BEZEL, MARGIN + BEZEL), corners)
        left = case[2] + MARGIN
    return picture.resize((width * 3 // 4, picture.height * 3 // 4), Image.Resampling.LANCZOS)


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with (
        tempfile.TemporaryDirectory() as folder,
        parked_car(Path(folder), seed=SEED) as car,
        Window(Settings(screen=Screen(1920, HEIGHT))) as window,
        ThreadPoolExecutor(1) as passengers,
    ):
        phone = passengers.submit(asyncio.run, play(car, window))
        phone.add_done_callback(lambda _: car.console.quit())
        window.run(car.console)
        table = pygame.display.get_surface()
        assert table
        screens = [Image.frombytes("RGB", table.size, pygame.image.tobytes(table, "RGB"))]
    side_by_side([*screens, Image.open(io.BytesIO(phone.result()))]).save(TARGET, quality=90, subsampling=0)


if __name__ == "__main__":
    main()
