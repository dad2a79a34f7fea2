"""Every iPhone has Safari's engine. The page is worked here with a pointer, against a bot."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pygame
import pytest

from tests.browser.test_upgrading import next_release
from tests.browser.tour import BOTH_SIDES, DAY_AND_NIGHT
from tests.display.scenes import codes_in
from tests.support.car import parked_car
from tests.support.command import head_unit
from tests.support.other_browsers import FIREFOX, WEBKIT, firefox, insecure, webkit
from tests.support.waiting import wait_for

# A point near the middle of the first such control, once that has come to rest and nothing lies on the point.
FIND = """
const [selector, name, aside] = arguments;
const control = [...document.querySelectorAll(selector)].find((each) =>
  !each.matches(":disabled, [aria-disabled]")
  && (!name || (each.ariaLabel || each.textContent).trim() === name));
if (!control || document.getAnimations().some((each) => each.playState === "running"
  && each.effect.getTiming().iterations !== Infinity && each.effect.target.contains(control))) return null;
const box = control.getBoundingClientRect();
const [x, y] = [Math.round(box.x + box.width / 2) + aside, Math.round(box.y + box.height / 2)];
return control.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
"""
NOTE_FAULTS = """
window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) =>
    faults.push(`${kind} ${event.message ?? event.reason ?? event.blockedURI}`));
"""


class Page:
    def __init__(self, send, picture):
        self.send, self.picture = send, picture
        self._aside = 6

    def run(self, script, *arguments):
        return self.send("execute/sync", script=script, args=arguments)

    def find(self, name=None, selector="button"):
        return self.run(FIND, selector, name, self._aside)

    def tap(self, name=None, selector="button"):
        x, y = wait_for(lambda: self.find(name, selector))
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._aside *= -1  # or two quick turns that both draw would count as one double click
        move = {"type": "pointerMove", "x": x, "y": y}
        self.send("actions", actions=[{"type": "pointer", "id": "finger", "actions": [move, *press]}])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("actions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])

    def says(self, text):
        return text in self.run("return document.body.innerText")

    def hand(self):
        return self.run('return [...document.querySelectorAll(".hand button")].map((card) => card.ariaLabel)')

    @contextmanager
    def without_faults(self):
        self.run(NOTE_FAULTS)
        yield
        assert self.run("return faults") == []


@pytest.fixture(
    params=[
        pytest.param(webkit, marks=pytest.mark.skipif(not WEBKIT, reason="needs webkit2gtk-driver and xvfb")),
        pytest.param(firefox, marks=pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr")),
    ]
)
def page(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as (send, picture):
        yield Page(send, picture)


def take_turn(page):
    wait_for(lambda: page.find(selector=".hand button") or page.find("Draw"))
    if not page.find(selector=".hand .fits") and page.find("Draw"):
        page.tap("Draw")
        return
    if page.find("UNO!"):
        page.tap("UNO!")
    wild = "Wild" in page.run('return document.querySelector(".hand .fits").ariaLabel')
    page.tap(selector=".hand button")
    if wild:
        page.tap("Red")


def test_a_round_with_a_lock_and_a_reload(car, page):
    page.send("url", url=insecure(car.url))
    assert page.run("return isSecureContext") is False
    with page.without_faults():
        page.tap(selector=".field input")
        page.type("Zoe")
        page.tap("Join")
        page.tap("Add bot: Easy")
        wait_for(lambda: len(car.room_link.look()["room"]["players"]) == 2)
        page.tap("Start")
        wait_for(lambda: len(page.hand()) >= 7 and car.room_link.look()["table"]["turn"] == 0)
        cards = wait_for(
            lambda: len(page.hand()) == car.room_link.look()["table"]["counts"][0] and page.hand()
        )
        wait_for(lambda: card_colors(page.picture()) > 2000)

        car.lever.shift(False)
        wait_for(lambda: page.says("The car must be parked"))
        assert page.hand() == [] and page.run("return document.images.length") == 0
        wait_for(lambda: card_colors(page.picture()) < 2000, timeout=3)  # the screen is a frame behind
        car.lever.shift(True)
        page.tap("Resume")
        wait_for(lambda: page.hand() == cards and not car.room_link.look()["paused"])

    page.send("refresh")
    with page.without_faults():
        wait_for(lambda: page.hand() == cards)
        assert [
            player["name"] for player in car.room_link.look()["room"]["players"] if not player["bot"]
        ] == ["Zoe"]
        for _ in range(200):
            view = wait_for(lambda: my_turn_or_the_end(car.room_link.look()))
            if view["phase"] != "playing":
                break
            wait_for(lambda view=view: len(page.hand()) == view["table"]["counts"][0])
            take_turn(page)
            wait_for(lambda view=view: car.room_link.look()["turn"] > view["turn"])
        table = view["table"]
        wait_for(lambda: page.says(f"+{table['scores'][table['outcome']['winner']]}"))


def test_a_tap_on_an_animal_joins_and_the_other_decks_are_drawn(car, page):
    page.send("url", url=insecure(car.url))
    with page.without_faults():
        page.tap(selector=".avatars label:nth-child(3)")
        wait_for(lambda: page.says("How long?"))
        assert car.names == ["Frog"]
        for seats in (2, 3):
            page.tap("Add bot: Easy")
            wait_for(lambda seats=seats: len(car.names) == seats)
        car.lay_out(BOTH_SIDES, "R1/R2 R3/R4 R4/R6", "Y1/Y2 Y3/Y4 Y4/Y6", **DAY_AND_NIGHT)
        wait_for(lambda: page.find("Red Flip") and card_colors(page.picture()) > 2000)
        page.tap(selector="button[aria-label='Red Flip']")
        wait_for(lambda: "Wild Draw Color" in page.hand() and page.find("Hidden faces"))
        eleven = "Y0 Y1 Y2 Y3 Y4 Y6 Y7 Y8 Y9 G1 G2"
        car.lay_out(eleven, "R1 R2", "W10 B1 B2", turn="C", preset="ruthless", knockout=15)
        wait_for(lambda: page.says("take 10"))
        page.tap(selector="button.draw")
        wait_for(lambda: page.says("Knocked out"))  # in the results, which the bots reach at once


@pytest.mark.slow
@pytest.mark.skipif(not WEBKIT, reason="needs webkit2gtk-driver and xvfb")
@pytest.mark.parametrize("page", [webkit], indirect=True)
def test_after_an_upgrade_safari_keeps_the_seat_but_no_old_script(tmp_path, page):
    with parked_car(tmp_path / "state") as car:
        url = car.url
        page.send("url", url=insecure(url))
        page.tap(selector=".avatars label:nth-child(3)")
        wait_for(lambda: page.says("How long?"))
    with head_unit(tmp_path / "state", port=urlsplit(url).port, env=next_release(tmp_path)):
        wait_for(lambda: page.run("return document.querySelector('.next-release .lobby') !== null"))


def my_turn_or_the_end(view):
    return view if view["phase"] != "playing" or view["table"]["turn"] == 0 else None


def card_colors(picture):
    """How many pixels are a vivid red, yellow or green. Blue is left out, as the lock screen has it too."""
    pixels = pygame.image.tobytes(picture, "RGB")
    colors = zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)
    return sum(max(red, green) - blue > 100 for red, green, blue in colors)


def test_the_table_shows_its_code_and_drops_it_at_a_lock(car, page):
    page.send("url", url=f"{insecure(car.url)}/table")
    with page.without_faults():
        wait_for(lambda: car.url in codes_in(page.picture()))
        car.lever.shift(False)
        wait_for(lambda: "The car must be parked" in page.run("return document.body.textContent"))
        wait_for(lambda: not codes_in(page.picture()))
