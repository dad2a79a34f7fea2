"""Makes the README's animation: four moves on a real head unit, with a real browser for one of the phones.

Run from the project's root: .venv/bin/python -m scripts.make_picture
"""

import asyncio
import io
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from PIL import Image, ImageDraw

from parkplay_host.protocol.views import PublicView
from tests.display.scenes import Bench, as_image
from tests.support.browser import Handsets, button, chromium, expect_text
from tests.support.car import Car, parked_car
from tests.support.phones import accepted, joined, moves

TARGET = Path("docs/table-and-phone.webp")
MARGIN, BEZEL, CORNER, WIDTH, HEIGHT = 20, 10, 28, 1024, 576
FRAMES_A_SECOND, SECONDS_A_MOVE = 12, 2.4
HANDS = ("R2 RS Y5 G8 B4", "W4 Y1 Y3 G2 B9 B6", "RR Y8 G1 G4", "Y2 Y7 G5 G6 G7 B1 B2", "BR G3")

Shot = tuple[PublicView, Image.Image]  # what the table is given, and the phone's screen


async def play(car: Car) -> list[Shot]:
    shots: list[Shot] = []
    async with chromium() as browser:
        page = await Handsets(browser).join(car.url, "Zoe", size=(380, 720), device_scale_factor=2)

        async def shoot(words: str) -> None:
            await expect_text(page, words)
            screen = Image.open(io.BytesIO(await page.screenshot(animations="disabled")))
            screen.thumbnail((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
            shots.append((car.console.look(), screen))

        async with joined(car.url, 4) as (ana, ben, _, dev):
            scores = {"A": 212, "B": 148, "C": 305, "D": 64, "E": 171}
            car.lay_out(*HANDS, draw="R9 YD W B8", scores=scores, wild_draw_four="any_time")
            await shoot("Your turn")
            await button(page, "Red Skip").click()
            await shoot("Ana is skipped")
            await moves(ben, "play RR")
            await shoot("Ben plays")
            await moves(ana, "play W4 blue")
            await shoot("4 cards")
            await accepted(dev, "move", move="uno")
            await moves(dev, "play BR")
            await shoot("Dev plays")
    return shots


def film(shots: list[Shot]) -> Iterator[Image.Image]:
    """On a clock of its own, so that no frame is dropped."""
    bench = Bench(f"{WIDTH}x{HEIGHT}")
    bench.settle(shots[0][0])
    for view, phone in shots:
        for _ in range(round(SECONDS_A_MOVE * FRAMES_A_SECOND)):
            bench.show(view, after=1 / FRAMES_A_SECOND)
            yield side_by_side([as_image(bench.panel), phone])


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width = sum(screen.width + 2 * BEZEL + MARGIN for screen in screens) + MARGIN
    picture = Image.new("RGB", (width, HEIGHT + 2 * (BEZEL + MARGIN)), "#1b2030")
    left = MARGIN
    for screen in screens:
        case = (left, MARGIN, left + screen.width + 2 * BEZEL, picture.height - MARGIN)
        ImageDraw.Draw(picture).rounded_rectangle(case, CORNER, "black", "#4a5168", 2)
        corners = Image.new("L", screen.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *screen.size), CORNER - BEZEL, "white")
        picture.paste(screen, (left + BEZEL, MARGIN + BEZEL), corners)
        left = case[2] + MARGIN
    return picture


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    pygame.init()
    with tempfile.TemporaryDirectory() as folder, parked_car(Path(folder)) as car:
        first, *others = film(asyncio.run(play(car)))
    timing = {"duration": 1000 // FRAMES_A_SECOND, "loop": 0}
    first.save(TARGET, save_all=True, append_images=others, quality=76, minimize_size=True, **timing)


if __name__ == "__main__":
    main()
