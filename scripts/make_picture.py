"""Makes the manual's pictures from a real head unit, with a real browser for one of the phones.

Run from the project's root: .venv/bin/python -m scripts.make_picture
With --stills it leaves out the README's animation, which takes most of the time.
"""

import argparse
import asyncio
import io
import os
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pygame
from PIL import Image, ImageDraw
from playwright.async_api import Page

from parkplay_engine import Record, Rules
from parkplay_engine.for_host import Deal
from parkplay_host.protocol.views import PublicView
from parkplay_host.room.room import Room
from parkplay_host.room.state import Change
from parkplay_host.setup import steps
from tests.display.scenes import Bench, SetupBench, as_image
from tests.support.browser import Handsets, button, chromium, enter_name, expect_text
from tests.support.car import Car, lay_out, parked_car
from tests.support.phones import accepted, joined, moves
from tests.support.room import Scene
from tests.support.waiting import wait_for

ANIMATION, STILLS = Path("docs/table-and-phone.webp"), Path("docs/pictures")
MARGIN, BEZEL, CORNER, WIDTH, HEIGHT = 20, 10, 28, 1024, 576
STILL_WIDTH = 860  # narrower, so that what stands beside a table stays legible on a page
FRAMES_A_SECOND, SECONDS_A_MOVE, SECONDS_A_WIN = 10, 1.6, 7.5
HANDS = ("R2 BS W", "W4 B9 Y3", "B1 B2 G4", "BR Y7 G5")
DECK = (
    *(card for cards in zip(*map(str.split, HANDS), strict=True) for card in cards),
    "R5",
    "R9",
    "YD",
    "G8",
    "Y2",
    "G1",
)

Shot = tuple[PublicView, Image.Image]  # what the table is given, and the phone's screen


@dataclass
class Visit:
    join_screen: Image.Image
    lobby: PublicView
    shots: list[Shot]
    lock: PublicView


async def screenshot(page: Page, words: str) -> Image.Image:
    await expect_text(page, words)
    screen = Image.open(io.BytesIO(await page.screenshot(animations="disabled")))
    screen.thumbnail((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
    return screen


def deal(room: Room) -> None:
    """A short round with a stacked deck, late in a match."""
    rules = Rules(hand_size=3, wild_draw_four="any_time")
    lay_out(room, record := Record(("?",) * 4, rules, (262, 148, 305, 64), 1, Deal(3, DECK)))
    room.note(Change(events=record.opening().history))


def three_stops() -> list[PublicView]:
    """The lobby at the third, and the end of the match there. The turn timer makes everyone's moves."""
    scene, views = Scene("Zoe", "Ana", "Ben", "Cleo"), []
    scene.do("Zoe", "set_little", player=4, little=True)
    for _ in range(3):
        scene.do("Zoe", "set_rules", options={"target": 100}, timer=0)
        views = [scene.public]
        scene.do("Zoe", "set_rules", timer=1)
        scene.do("Zoe", "start")
        while scene.public["phase"] != "match_over":
            scene.wait(1, step=1)
            scene.submit("Zoe", "next_round")
        views.append(scene.public)
        scene.do("Zoe", "end_match")
        scene.shift(parked=False)
        scene.shift(parked=True)
    return views


async def play(car: Car) -> Visit:
    shots: list[Shot] = []
    async with chromium() as browser:
        page = await Handsets(browser).open(car.url, size=(380, 720), device_scale_factor=2)
        await page.wait_for_load_state("networkidle")
        join_screen = await screenshot(page, "Tap an animal")
        await enter_name(page, "Zoe")

        async def shoot(words: str) -> None:
            screen = await screenshot(page, words)
            shots.append((car.room_link.look(), screen))

        async with joined(car.url, 3) as (ana, ben, cleo):
            await expect_text(page, "Cleo")
            lobby = car.room_link.look()
            car.in_room(deal)
            await shoot("Your turn")
            await button(page, "Red 2").click()
            await shoot("Ana’s turn")
            for phone, move, words in (
                (ana, "play W4 blue", "Cleo’s turn"),
                (cleo, "play BR", "Ben’s turn"),
                (ben, "play B1", "Ana’s turn"),
            ):
                await moves(phone, move)
                await shoot(words)
            await accepted(ana, "move", move="uno")
            await moves(ana, "play B9")
            await shoot("Your turn")
            await button(page, "UNO!").click()
            await button(page, "Blue Skip").click()
            await shoot("Ben’s turn")
            await moves(ben, "play B2")
            await shoot("Ana’s turn")
            await moves(ana, "draw")
            await shoot("Your turn")
            await button(page, "Wild").click()
            await button(page, "Red").click()
            await shoot("You win the round!")
            car.room_link.shift(parked=False)
            await expect_text(page, "The car must be parked")
            return Visit(join_screen, lobby, shots, car.room_link.look())


def still(view: PublicView, daylight: str = "night") -> Image.Image:
    bench = Bench(f"{STILL_WIDTH}x{HEIGHT}", daylight=daylight)
    bench.settle(view)
    picture: Image.Image = as_image(bench.panel)
    return picture


def setup_stills() -> list[Image.Image]:
    def to_the_lever() -> steps.Steps[None]:
        yield steps.YesOrNo("is_parked")
        yield steps.Begin("lock")
        look = yield steps.Follow("shift", "N")
        while True:
            look(steps.Sight("R"))
            time.sleep(0.01)

    with SetupBench(to_the_lever, f"{STILL_WIDTH}x{HEIGHT}", may_simulate=True) as bench:
        bench.sees("It is parked")
        first = as_image(bench.panel)
        bench.click("It is parked")
        wait_for(lambda: bench.words and bench.screen.card.lever == ("N", "R"))
        bench.now += 1  # for the lever to arrive
        bench.sees("Shift to N")
        return [first, as_image(bench.panel)]


def film(shots: list[Shot]) -> Iterator[Image.Image]:
    """On a clock of its own, so that no frame is dropped."""
    bench = Bench(f"{WIDTH}x{HEIGHT}")
    for view, phone in shots:
        seconds = SECONDS_A_WIN if view["phase"] == "round_over" else SECONDS_A_MOVE
        for _ in range(round(seconds * FRAMES_A_SECOND)):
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


def save_stills(visit: Visit) -> None:
    (table, hand), (lobby, podium) = visit.shots[5], three_stops()
    side_by_side([still(lobby), still(podium, "day")]).save(STILLS / "trip.webp", quality=85)
    side_by_side([visit.join_screen, hand, still(table)]).save(STILLS / "playing.webp", quality=85)
    side_by_side([still(visit.lobby), still(visit.lock)]).save(STILLS / "lobby-and-lock.webp", quality=85)
    side_by_side(setup_stills()).save(STILLS / "setup.webp", quality=85)


def save_animation(shots: list[Shot]) -> None:
    frames = list(film(shots))
    # It loops, and some viewers show only the first frame, so it starts once the cards are dealt.
    dealt = round(SECONDS_A_MOVE * FRAMES_A_SECOND) - 1
    first, *others = frames[dealt:] + frames[:dealt]
    timing: dict[str, Any] = {"duration": 1000 // FRAMES_A_SECOND, "loop": 0}
    first.save(ANIMATION, save_all=True, append_images=others, quality=68, minimize_size=True, **timing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stills", action="store_true", help="leave out the animation")
    stills_only = parser.parse_args().stills
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    pygame.init()
    with tempfile.TemporaryDirectory() as folder, parked_car(Path(folder)) as car:
        visit = asyncio.run(play(car))
    save_stills(visit)
    if not stills_only:
        save_animation(visit.shots)


if __name__ == "__main__":
    main()
