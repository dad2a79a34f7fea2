"""What the table says as a match runs out, and how it counts the cards."""

import re

import pytest

from parkplay_engine import Rules
from tests.display.scenes import Bench, finished, lobby, pixels, player, playing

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


def test_hands_are_turned_up_one_by_one_and_counted_into_the_score():
    bench, seen = Bench("800x480"), []
    bench.settle(playing())
    bench.show(finished(first=2))
    for _ in range(60):
        bench.show(after=0.05)
        seen += [word for word in bench.words.split() if word.startswith("+")]
    assert list(dict.fromkeys(seen)) == ["+7", "+19", "+145"]
    assert {"7", "12", "126", "265"} <= set(bench.words.split())


@pytest.mark.parametrize("winners", [[], [0, 2]])
def test_the_last_card_lies_in_the_lane_of_the_partner_who_went_out(winners):
    view = finished(
        4, winners, top="GS", room={"players": [player(seat, team=seat % 2) for seat in range(4)]}
    )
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
