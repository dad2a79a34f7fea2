"""Long answers, and what is left of them when lines go missing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parkplay_host.rig.car import frame_lines
from parkplay_host.sources.obd.elm327 import read_reply
from parkplay_host.sources.profiles.signals import Question

PLAIN, EXTENDED = Question("2101", "7E2", "7EA"), Question("22DA2E", "6F1", "618", "18")
LONG = ["7EA1012610100010203", "7EA210405060708090A", "7EA220B0C0D0E0FAAAA"]
DATA = bytes(range(16))


def test_a_long_answer_is_put_together_without_its_padding():
    assert read_reply(PLAIN, LONG) == ([DATA], None)
    assert read_reply(PLAIN, [*LONG[:2], LONG[2][:-4]]) == ([DATA], None)
    assert read_reply(EXTENDED, ["618 F1 10 08 62 DA 2E 00 01", "618 F1 21 02 03 04"]) == ([DATA[:5]], None)


@pytest.mark.parametrize(
    "lines",
    [
        LONG[:2],
        [LONG[0], LONG[2]],
        [LONG[0], LONG[2], LONG[1]],
        [LONG[0], LONG[1], LONG[1], LONG[2]],
        [LONG[0][:-2], *LONG[1:]],
        [LONG[0], LONG[1][:-2], LONG[2]],
        [LONG[0], LONG[1] + "00", LONG[2]],
        [*LONG[:2], LONG[2][:-6]],
        [*LONG[:2], "7EA034100FF", LONG[2]],
        ["7EA1003610100010203"],
        ["7EA00"],
    ],
)
def test_one_with_a_piece_missing_or_out_of_place_is_partial(lines):
    assert read_reply(PLAIN, lines) == ([], "a partial answer")


def test_the_last_word_on_the_request_decides():
    assert read_reply(PLAIN, [*LONG[:2], *LONG]) == ([DATA], None)
    assert read_reply(PLAIN, [*LONG, *LONG[:2]]) == ([DATA], "a partial answer")
    assert read_reply(PLAIN, [*LONG, "7EA037F2122"]) == ([DATA], "the car's refusal 7F 21 22")
    assert read_reply(PLAIN, [*LONG, "7EA037F0112", "7EA100A610200010203"]) == ([DATA], None)
    assert read_reply(PLAIN, [*LONG, "NO DATA"]).trouble


@given(st.sampled_from([PLAIN, EXTENDED]), st.binary(min_size=1, max_size=200), st.data())
def test_whatever_is_lost_an_answer_is_the_true_one_or_none(question, data, draw):
    lines = frame_lines(question, question.echo + data)
    assert read_reply(question, lines) == ([data], None)
    number = draw.draw(st.integers(0, len(lines) - 1))
    lines[number] = lines[number][: draw.draw(st.integers(0, len(lines[number]) - 1))]
    assert read_reply(question, filter(None, lines)).answers in ([], [data])
