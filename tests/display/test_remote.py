"""What is drawn for a browser, and how much of it is sent, on a fake clock."""

import json
import re

import pytest
from pygame import Rect

from parkplay_host.display.paint import sprites
from parkplay_host.display.remote import drawing
from parkplay_host.display.remote.drawing import MOST_UNCONFIRMED, screen_for
from parkplay_host.display.room_link import Status
from parkplay_host.settings import Screen
from tests.display.scenes import URL, Bench, RemoteBench, bots_alone, finished, lobby, locked, playing
from tests.display.test_layouts import composed

PLAY = {"kind": "play", "seat": 1, "card": "GR", "color": "green"}


def reversing(first=2):
    return playing(
        4, PLAY, {"kind": "reverse", "seat": 1}, first=first, top="GR", color="green", direction=-1
    )


@pytest.mark.parametrize(
    ("size", "screen"),
    [
        ((2560, 1600), (2560, 1600)),
        ((1170, 2532), (1170, 2532)),
        ((7680, 4320), (3840, 2160)),
        ((100_000, 500), (2000, 500)),
        ((160, 100), (512, 320)),
        ((1, 100_000), (320, 1280)),
    ],
)
def test_a_screen_is_drawn_at_its_own_size_within_limits(size, screen):
    assert screen_for(*size) == Screen(*screen)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (1, 100_000), (100_000, 1), (1024, 768), (768, 1024), (750, 1624)])
@pytest.mark.parametrize("kiosk", [False, True])
def test_nothing_written_leaves_a_screen_of_any_shape(size, kiosk):
    bench, room = RemoteBench(size), {"kiosk": kiosk}
    for view in (lobby(10, **room), playing(2, room=room), playing(10, room=room), finished(10, room=room)):
        bench.show(view)
        bench.show(after=5)
        width, height = bench.look["size"]
        assert bench.sprites and all(0 < x < width and 0 < y < height for _, x, y, *_ in bench.sprites)


def test_a_newcomer_gets_the_table_at_rest_and_then_nothing():
    bench = RemoteBench()
    assert bench.show(reversing())
    assert "Ben plays Green Reverse" in bench.look["words"] and bench.sounds == []
    assert not any(bench.show(after=0.1) for _ in range(100))


def test_a_newcomer_sees_the_turn_timer_where_it_stands():
    bench = RemoteBench()
    bench.show(playing(time_left=20, room={"timer": 20}), view_age=16.5)
    assert "4" in bench.look["words"]


def test_a_move_sends_its_pictures_once_and_then_only_their_places():
    bench = RemoteBench((1280, 800))
    bench.show(playing())

    def animate(view):
        frames = [bench.show(view), *(bench.show(after=1 / 60) for _ in range(120))]
        return [message for messages in frames for message in messages]

    sent = animate(reversing())
    frames = [message for message in sent if isinstance(message, str)]
    assert len(frames) > 60 and len(sent) - len(frames) < 25
    assert sum(map(len, frames)) / len(frames) < 400 and bench.sounds == ["play", "reverse"]
    animate(playing(first=4))
    assert all(isinstance(message, str) for message in animate(reversing(first=9)))


def test_a_browser_that_confirms_nothing_gets_few_frames_and_then_the_latest():
    bench = RemoteBench(confirms=False)
    bench.show(playing())
    sent = [bench.show(reversing(), after=1 / 60) for _ in range(100)]
    assert sum(map(bool, sent)) == MOST_UNCONFIRMED - 1
    assert not bench.show(playing(first=5, round=3), after=5)
    bench.received = max(json.loads(messages[-1])["receipt"] or 0 for messages in sent if messages)
    assert bench.show() and "Round 3 · to 500 points" in bench.look["words"]


def test_a_lock_gets_through_to_a_browser_that_is_behind():
    bench = RemoteBench(confirms=False)
    for view in [playing()] + [reversing()] * 20:
        bench.show(view, after=1 / 60)
    bench.clear()
    assert bench.show(locked(reversing(), "resting")) and bench.look["silent"]
    assert "Open the game on a phone to wake it." in " ".join(bench.look["words"])


def test_a_browser_is_offered_no_button_and_no_question():
    bench = RemoteBench((1280, 800))
    labels = {"Start", "Add bot", "Rules", "Invite", "Resume", "Next round", "Rematch", "Approve", "Deny"}
    for view in (lobby(claims=[1]), playing() | {"paused": "asked"}, finished(), finished(winners=[0])):
        bench.show(view)
        bench.show(after=5)
        assert "The buttons are on your phones." in bench.look["words"] and not labels & {
            *bench.look["words"]
        }
    assert "Code KWXTB" in bench.look["words"]


@pytest.mark.parametrize("shape", ["640x400", "400x640"])
def test_no_screen_of_a_browser_shows_a_control_or_asks_for_a_press(shape):
    def controls(scene, targets):
        """The plates that fill something to press."""
        boxes = [target.box.inflate(4, 4) for target in targets if target.action]
        plates = [Rect(sprite.rect) for sprite in scene.sprites if sprite.role == "panel"]
        return [
            plate
            for plate in plates
            for box in boxes
            if box.collidepoint(scene.to_units(plate.center)) and plate.height > 0.7 * scene.px(box.height)
        ]

    panel, browser, seen = Bench(shape), Bench(shape), 0
    browser.status = Status(URL, watch_only=True)
    for view in (
        *(lobby(seats) for seats in (2, 10)),
        playing(),
        *(playing() | {"paused": cause} for cause in ("asked", "locked", "restarted", "empty")),
        finished(),
        finished(winners=[0]),
        *(locked(lobby(), lock) for lock in ("gear", "resting", "hung")),
        bots_alone(),
    ):
        pressed, watched = composed(panel, view), composed(browser, view)
        seen += len(controls(pressed, pressed.targets))
        assert not controls(watched, pressed.targets + watched.targets), view["phase"]
        words = " ".join(sprite.text for sprite in watched.sprites)
        assert not re.search(r"(?i)\b(press|tap|touch|how long|P park)\b", words)
    assert seen > 30


def test_a_browser_holds_a_bounded_number_of_pictures_and_always_those_in_use(monkeypatch):
    monkeypatch.setattr(drawing, "SPARE_PIXELS", 0)
    sent, screen, held = drawing.SentPictures(), Screen(320, 320), {}
    for width in range(100, 200):
        in_use = {sent.id_of(sprites.art("logo", size)) for size in (50, width)}
        new, forget = sent.end_frame(screen)
        held |= {int.from_bytes(picture[:4]): picture for picture in new}
        for id in forget:
            del held[id]
        assert in_use <= held.keys() and len(new) == (2 if width == 100 else 1)
    assert 5 < len(held) < 15
