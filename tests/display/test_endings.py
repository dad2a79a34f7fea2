"""What the table says as a match runs out, and how it counts the cards."""

from parkplay_engine import Rules
from tests.display.scenes import Bench, finished, pixels, playing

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
