"""What the table says as a match runs out, and how it stages a win."""

import re

import pygame
import pytest

from parkplay_engine import Rules
from tests.display.scenes import Bench, cup, finished, lobby, pixels, player, playing
from tests.support.room import Scene

TIMED = {"rules": Rules(target=100_000).options(), "minutes": 20}


def yellow_in_the_middle(bench):
    middle = bench.panel.subsurface(300, 190, 200, 100)
    colors = zip(*[iter(pixels(middle))] * 3, strict=True)
    return sum(red > 230 and green > 170 and blue < 90 for red, green, blue in colors)


def test_a_timed_match_shows_its_minutes_and_calls_the_last_round_once():
    bench = Bench("800x480")
    bench.settle(playing(room=TIMED, seconds_left=61))
    assert "2 min left" in bench.words and not yellow_in_the_middle(bench)
    last = playing(room=TIMED, seconds_left=0, last_round=True)
    bench.show(last)
    bench.show(after=1)
    assert yellow_in_the_middle(bench) > 3000
    bench.settle()
    bench.show(last | {"turn": 4})
    bench.show(after=1)
    assert "Last round!" in bench.words and not yellow_in_the_middle(bench)


def staged(view, shape="800x480"):
    """The seconds since the winning move, and the bench, for each frame until there are buttons."""
    bench = Bench(shape)
    bench.settle(playing())
    bench.show(view)
    for frame in range(1, 200):
        bench.show(after=0.05)
        yield frame / 20, bench
        if "Next round" in bench.words or "Rematch" in bench.words:
            return


@pytest.mark.parametrize("shape", ["800x480", "round:480"])
def test_a_win_is_staged_one_thing_at_a_time_in_about_five_seconds(shape):
    view = finished(winners=[0], first=2, scores=[365, 64, 310, 0], room=cup())
    first_seen, totals = {}, []
    for seconds, bench in staged(view, shape):
        words, scene = bench.words, bench.dashboard.scene
        totals += [int(word) for word in words.split() if word[0] == "+" and "wins" not in words]
        things = {
            "card": "wins the round" in words and "Ben" not in words,
            "count": bool(totals),
            "race": "wins the round" in words and "Ben" in words and "Cleo" in words and bool(totals),
            "lead": "Ana takes the lead!" in words,
            "podium": "wins the match" in words,
        }
        first_seen = {thing: seconds for thing, seen in things.items() if seen} | first_seen
        if things["race"]:
            assert (bench.place_of("Ana")[1] > bench.place_of("Cleo")[1]) or things["lead"]
            last_race = bench.place_of("Ana")[1] < bench.place_of("Cleo")[1]
    assert sorted(first_seen, key=first_seen.get) == ["card", "count", "race", "lead", "podium"]
    assert totals == sorted(totals) and totals[-1] == 145 and len(set(totals)) > 10
    assert last_race and 4.5 < seconds < 6.2 and scene.targets


@pytest.mark.parametrize("by_key", [False, True])
def test_a_tap_skips_it_and_a_double_tap_deals_no_round(by_key):
    plain = Bench("800x480")
    plain.settle(finished())
    for seconds, bench in staged(finished(first=2)):
        if seconds == 1 and by_key:
            bench.key(pygame.K_RETURN)
        for _ in range(2 * (seconds == 1 and not by_key)):
            bench.post(pygame.MOUSEBUTTONDOWN, button=1, pos=plain.place_of("Next round"), touch=False)
            bench.show(after=0.2)
    assert seconds < 1.2 and not bench.sent and pixels(bench.panel) == pixels(plain.panel)


def test_finishing_now_counts_the_hands_and_goes_to_the_podium():
    room, bench, seen = Scene("Ana", "Ben").lay_out("R1 W", "G9"), Bench("800x480"), []
    bench.settle(room.public)
    room.do("Ana", "finish", now=True)
    for _ in range(4):
        bench.show(room.public, after=0.9)
        seen.append(bench.words)
    assert "51 0 Points in hand" in seen[1] and "Ben wins the match!" in seen[3]
    assert not any("wins the round" in words for words in seen)


def test_a_round_screen_goes_on_showing_the_results_in_turn():
    bench, seen = Bench("round:480"), []
    bench.show(finished(10, [0], ["catches"], room=cup(10)))
    bench.show(after=7)
    for _ in range(5):
        seen.append([words in bench.words for words in ("wins the match", "Eagle eye", "Stop 5")])
        bench.show(after=5)
    assert [each.index(True) for each in seen] == [0, 1, 1, 2, 0] and all(sum(each) == 1 for each in seen)


def test_the_last_card_lies_in_the_lane_of_the_partner_who_went_out():
    view = finished(4, top="GS", room={"players": [player(seat, team=seat % 2) for seat in range(4)]})
    outcome = view["table"]["outcome"]
    outcome |= {"winner": 2, "team": [0, 2], "hands": [["R1"], ["R2"], [], ["R3"]]}
    bench = Bench("1920x720")
    bench.settle(view)
    [card] = bench.places_of_card("GS")
    assert card.top < bench.place_of("Cleo")[1] < card.bottom and "Last card" in bench.words


@pytest.mark.parametrize("shape", ["800x480", "round:600"])
@pytest.mark.parametrize(("room", "name"), [({"minutes": 20}, "20 min or 500 points"), (TIMED, "20 min")])
def test_a_timed_length_gives_one_time(shape, room, name):
    bench = Bench(shape)
    scene = bench.settle(lobby(**room))
    assert (
        name in bench.words
        and not re.search("about [123][12] min", bench.words)
        and "100000" not in bench.words
    )
    bench.click(next(sprite.text for sprite in scene.sprites if sprite.text.startswith("20 min")))
    assert ("or 500 points" in bench.words) == ("or" in name) and "30 min" in bench.words
    assert not re.search("about [123][12] min", bench.words) and "100000" not in bench.words
