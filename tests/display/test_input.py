"""Touch, mouse and keys on the head unit."""

import pygame
import pytest

from parkplay_host.display.controls import Open
from parkplay_host.protocol import commands as c
from tests.display.scenes import Bench, cup, finished, lobby, locked, pixels, player, playing

SINGLE_RULES = ("esc", "Rules", "Single rules")
WITH_A_BOT = [*map(player, range(3)), player(3, bot="easy")]


@pytest.fixture
def bench():
    return Bench("1280x720")


def touch(bench, x, y, echo_marked=True):
    """As SDL reports it: as a finger, and as a mouse."""
    width, height = bench.panel.get_size()
    bench.post(pygame.FINGERDOWN, x=x / width, y=y / height)
    bench.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(x, y), touch=echo_marked)
    bench.post(pygame.FINGERUP, x=x / width, y=y / height)
    bench.post(pygame.MOUSEBUTTONUP, button=1, pos=(x, y), touch=echo_marked)


@pytest.mark.parametrize("echo_marked", [True, False])
def test_one_touch_acts_once(bench, echo_marked):
    bench.settle(lobby())
    for touches in (1, 2):
        touch(bench, *bench.place_of("Add bot"), echo_marked)
        assert bench.sent == [c.AddBot()] * touches
        bench.show(after=0.3)


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_a_rotated_panel_shows_the_same_picture_and_touch_follows(rotate):
    upright, turned = Bench("800x480"), Bench("480x800" if rotate % 180 else "800x480", rotate=rotate)
    for view, after in ((playing(), 0), (None, 0.1), (None, 0.1), (lobby(), 0)):
        upright.show(view, after)
        turned.show(view, after)
        assert pixels(pygame.transform.rotate(upright.panel, -rotate)) == pixels(turned.panel)
    marked = pygame.Surface((800, 480))
    marked.set_at(upright.place_of("Start"), "white")
    spot = pygame.mask.from_threshold(pygame.transform.rotate(marked, -rotate), "white", (1, 1, 1)).centroid()
    touch(turned, *spot)
    assert turned.sent == [c.Start(turn=3)]


@pytest.mark.parametrize(
    ("view", "presses", "command"),
    [
        (lobby(), ["Start"], c.Start(turn=3)),
        (lobby(), ["Ben", "Remove"], c.Remove(player=1)),
        (lobby(), ["Ben", "Cancel", "Add bot"], c.AddBot()),
        (lobby(), ["esc", "Players", "Hard"], c.AddBot(level="hard")),
        (lobby(), ["esc", "Rules", "Party"], c.SetRules(preset="party")),
        (
            lobby(target_chosen=True),
            ["esc", "Rules", "Party"],
            c.SetRules(preset="party", options={"target": 500}),
        ),
        (lobby(), [*SINGLE_RULES, "Drawing"], c.SetRules(options={"draw": "until_playable"})),
        (lobby(), [*SINGLE_RULES, "Cards each"], c.SetRules(options={"hand_size": 8})),
        (lobby(), ["One round"], c.SetRules(options={"target": 0}, minutes=0)),
        (lobby(), ["20 min"], c.SetRules(options={"target": 500}, minutes=20)),
        (lobby(), ["500 points", "200 points"], c.SetRules(options={"target": 200}, minutes=0)),
        (playing(room={"players": WITH_A_BOT}), ["esc", "Bots’ pace"], c.SetPace(pace="fast")),
        (lobby(**cup()), ["Stop 5: Ana leads by 4", "New trip", "New trip"], c.ClearTally()),
        (lobby(), ["esc", "Little ones", "Ben"], c.SetLittle(player=1, little=True)),
        (playing(), ["esc", "Reactions"], c.SetReactions(on=False)),
        (playing(), ["esc", "End the match", "Finish now"], c.Finish(now=True)),
        (lobby(), ["esc", "Close the room"], c.CloseRoom()),
        (lobby(closed=True), ["esc", "Open the room"], c.CloseRoom(closed=False)),
        (playing(), ["esc", "Pause"], c.Pause()),
        (playing(), ["esc", "Players", "Cleo", "Remove"], c.Remove(player=2)),
        (playing(), ["esc", "End the match", "End, no winner"], c.EndMatch()),
        (playing(), ["esc", "End the match", "After this round"], c.Finish()),
        (finished(), ["Finish", "Finish"], c.Finish()),
        (playing(room={"claims": [2]}), ["Approve"], c.AnswerClaim(player=2, approve=True)),
        (playing(room={"claims": [2]}), ["Deny"], c.AnswerClaim(player=2, approve=False)),
        (playing() | {"paused": "restarted"}, ["New match", "New match"], c.Rematch(turn=3)),
        (playing() | {"paused": "restarted"}, ["New match", "Cancel", "Resume"], c.Resume()),
        (playing() | {"paused": "locked"}, ["Resume"], c.Resume()),
        (finished(), ["Next round"], c.NextRound(turn=3)),
        (finished(4, [0]), ["Rematch"], c.Rematch(turn=3)),
        (finished(4, [0]), ["Lobby"], c.EndMatch()),
    ],
)
def test_presses_send_their_command(bench, view, presses, command):
    bench.settle(view)
    for label in presses:
        bench.key(pygame.K_ESCAPE) if label == "esc" else bench.click(label)
    assert bench.sent == [command]


def test_the_keyboard_reaches_every_button(bench):
    scene = bench.settle(finished(4, [0]))
    plain = pixels(bench.panel)
    bench.key(pygame.K_RETURN)
    for _ in range(2):
        bench.key(pygame.K_TAB)
    assert pixels(bench.panel) != plain
    bench.key(pygame.K_TAB, pygame.KMOD_LSHIFT)
    bench.key(pygame.K_RETURN)
    bench.key(pygame.K_SPACE)
    bench.key(pygame.K_b)
    assert bench.sent == [c.Rematch(turn=3), scene.targets[0].action, c.Pause(), c.AddBot()]


@pytest.mark.parametrize(("tabs", "sent"), [(1, [c.Resume()] * 2), (2, [])])
def test_no_run_of_enters_gives_up_a_saved_match(bench, tabs, sent):
    bench.settle(playing() | {"paused": "restarted"})
    for key in [pygame.K_TAB] * tabs + [pygame.K_RETURN] * 2:
        bench.key(key)
    assert bench.sent == sent


def test_a_match_that_lost_moves_is_not_called_saved(bench):
    bench.settle(playing(room={"moves_lost": True}) | {"paused": "restarted"})
    assert "may be missing" in bench.words and "was saved" not in bench.words


@pytest.mark.parametrize("paused", [None, "restarted"])
def test_a_hand_over_is_announced_for_a_while_and_in_a_pause_too(bench, paused):
    bench.settle(playing() | {"paused": paused})
    bench.show(playing(4, {"kind": "hand_over", "player": 1}, first=2) | {"paused": paused})
    bench.show(after=7)
    assert "Ben’s seat went to another phone." in bench.words
    bench.show(after=1.5)
    assert "another phone" not in bench.words


def test_the_bots_pace_is_offered_only_while_a_bot_plays(bench):
    bench.settle(playing())
    bench.key(pygame.K_ESCAPE)
    assert "Settings" in bench.words and "pace" not in bench.words
    bench.show(playing(room={"players": [player(0, away=True, covered=True), *map(player, range(1, 4))]}))
    assert "pace" in bench.words


def test_the_question_about_a_new_match_goes_when_someone_resumes(bench):
    bench.settle(playing() | {"paused": "restarted"})
    bench.click("New match")
    assert "Give up the saved match" in bench.words
    bench.show(playing())
    assert "Give up the saved match" not in bench.words


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        (playing(room={"claims": [1, 2]}), "Approve", playing(room={"claims": [2]})),
        (lobby(), "Add bot", lobby(claims=[2])),
        (finished(), "Next round", finished() | {"paused": "asked"}),
        (playing() | {"paused": "restarted"}, "New match", playing() | {"paused": "asked"}),
    ],
)
def test_a_press_meant_for_a_button_that_has_just_gone_does_nothing(bench, before, label, after):
    meant = bench.settle(before).target_at(bench.place_of(label)).box
    bench.show(after)
    scene = bench.dashboard.scene
    overlaps = [meant.clip(target.box) for target in scene.focusable if meant.colliderect(target.box)]
    for delay, acts in ((0.3, False), (0.3, True)):
        bench.show(after=delay)
        touch(bench, *scene.layout.to_pixels(overlaps[-1].center))
        assert bool(bench.sent) is acts


def test_a_tile_can_be_stepped_through_quickly(bench):
    bench.settle(lobby())
    bench.key(pygame.K_r)
    bench.click("Single rules")
    bench.dashboard.controls.pages[-1] = Open("options", sheet=-1)
    bench.key(pygame.K_LSHIFT)  # any input has the screen drawn again
    bench.click("Turn timer")
    bench.show(lobby(timer=10))
    bench.click("Turn timer", after=0.1)
    assert bench.sent == [c.SetRules(timer=10), c.SetRules(timer=15)]


def test_a_refusal_is_shown_for_a_moment(bench):
    bench.reply = {"ok": False, "reason": "too_few_players"}
    bench.settle(lobby(1))
    bench.click("Start")
    assert "It takes two." in bench.words
    bench.show(after=5)
    assert "It takes two." not in bench.words


def test_a_question_about_a_player_goes_when_they_do(bench):
    bench.settle(lobby(2))
    bench.click("Ben")
    bench.show(lobby(players=[player(0)]))
    assert "Scan to play" in bench.words


def test_the_lock_screen_leads_to_setup_and_nowhere_else(bench):
    assert len(bench.settle(locked(playing())).targets) == 1
    for key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_SPACE, *range(pygame.K_a, pygame.K_z + 1)):
        bench.key(key)
    assert (bench.sent, bench.asked, bench.dashboard.controls.pages) == ([], ["drive", "park"], [])
    bench.click("Set the car up")
    bench.key(pygame.K_TAB)
    bench.key(pygame.K_RETURN)
    assert bench.asked[2:] == ["setup", "setup"]


KIOSK = playing(room={"kiosk": True})


@pytest.mark.parametrize("view", [KIOSK, locked(KIOSK), locked(lobby(), "resting")])
def test_nothing_can_be_pressed_in_a_kiosk_or_while_resting(bench, view):
    assert bench.settle(view).targets == []
    before = pixels(bench.panel)
    for key in (
        pygame.K_ESCAPE,
        pygame.K_RETURN,
        pygame.K_SPACE,
        pygame.K_TAB,
        *range(pygame.K_a, pygame.K_z + 1),
    ):
        bench.key(key)
    assert (bench.sent, bench.asked) == ([], ["drive", "park"])
    assert pixels(bench.panel) == before


@pytest.mark.parametrize(("kiosk", "asked"), [(True, ["reset", "quit"]), (False, ["quit", "quit"])])
def test_only_staff_keys_end_a_kiosk(bench, kiosk, asked):
    bench.settle(playing(room={"kiosk": kiosk}))
    bench.post(pygame.QUIT)
    bench.key(pygame.K_r, pygame.KMOD_LCTRL)
    bench.key(pygame.K_q, pygame.KMOD_LCTRL)
    assert bench.asked == asked
