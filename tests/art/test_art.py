"""The pictures that the table and the phones share."""

import gzip
import io
import json
import subprocess
import sys
from base64 import b64encode
from itertools import combinations
from typing import get_args

import pygame
import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import sync_playwright

from parkplay_engine import COLORS
from parkplay_engine.for_host import COLOR_OF, DECKS
from parkplay_engine.rules import PRESETS
from parkplay_host.art import all_art
from parkplay_host.protocol.choices import AVATARS, Reaction
from parkplay_host.room.roster import BOT_NAMES
from tests.display.scenes import as_image
from tests.support.chromium import system_chromium

LOOKS = ("ruthless", "day", "night")


def image_of(name, width=100, trim=None):
    surface = pygame.Surface((width, width * 3 // 2))
    for layer in (name, f"trim/{trim}") if trim else (name,):
        surface.blit(pygame.image.load_sized_svg(io.BytesIO(all_art()[layer].encode()), surface.size))
    return as_image(surface)


def differing(one, other, by=60):
    """The number of pixels."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[by:])


def test_there_is_a_different_picture_for_everything_that_is_shown():
    names = {f"card/{card}" for card in COLOR_OF} | {"card/back", "logo", "avatar/bot", "car", "trophy"}
    names |= {f"suit/{color}" for color in COLORS} | {f"bot/{name}" for name in BOT_NAMES}
    names |= {f"{kind}/{number}" for kind in ("avatar", "cheer") for number in range(AVATARS)}
    names |= {f"reaction/{reaction}" for reaction in get_args(Reaction)}
    names |= {f"preset/{preset}" for preset in PRESETS}
    names |= {f"{kind}/{look}" for kind in ("back", "trim") for look in LOOKS}
    assert set(all_art()) == names
    assert len(set(all_art().values())) == len(names)


def test_the_art_is_small_and_needs_no_pygame():
    assert len(gzip.compress(json.dumps(all_art()).encode())) < 10_000
    check = "import sys; from parkplay_host.art import all_art; all_art(); sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(
    ("cards", "trim"),
    [
        (DECKS["full"].cards, None),
        (DECKS["ruthless"].cards, "ruthless"),
        (DECKS["two_sided"].cards, "day"),
        (DECKS["two_sided"].night, "night"),
    ],
    ids=["full", *LOOKS],
)
def test_overlapped_cards_are_told_apart_by_shape_alone(cards, trim):
    def marks(card):
        """What stands out from the ground of the card's corner, whether lighter or darker."""
        corner = image_of(f"card/{card}", 200, trim).convert("L").crop((8, 10, 60, 110))
        ground = ImageStat.Stat(corner).median[0] if card[0] == "W" else corner.getpixel((2, 62))
        return corner.point(lambda level: 255 * (abs(level - ground) > 50))

    corners = {card: marks(card) for card in set(cards)}
    for one, other in combinations(sorted(corners), 2):
        assert differing(corners[one], corners[other]) > 60, (one, other)


def test_a_six_upside_down_is_no_nine():
    six, nine = (image_of(f"card/Y{rank}").crop((22, 66, 78, 122)) for rank in "69")
    assert differing(six.rotate(180), nine) > 150


@pytest.mark.slow
def test_a_browser_draws_the_same_pictures():
    art = all_art()
    cells = "".join(
        f'<img style="position:absolute;top:0;left:{100 * place}px" width="100" '
        f'src="data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}">'
        for place, picture in enumerate(art.values())
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        page = browser.new_page(viewport={"width": 100 * len(art), "height": 150})
        page.set_content(f'<body style="background:#000">{cells}')
        sheet = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for place, name in enumerate(art):
        assert differing(sheet.crop((100 * place, 0, 100 * place + 100, 150)), image_of(name)) < 100, name
