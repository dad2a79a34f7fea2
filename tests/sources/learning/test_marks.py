import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.learning.marks import parse_marks


@pytest.mark.parametrize(
    "typed",
    [
        "P=.5-2,D3=3-4,moving=5-6.5",
        " p = 0.5 - 2 , d3=3-4;\nMoving=5s\N{EN DASH}6.5s,",
        "MOVING=5-6.5,Park=0.5-2.,D3=3-4",
    ],
)
def test_marks_as_people_type_them(typed):
    assert parse_marks(typed) == [("P", 0.5, 2), ("D3", 3, 4), ("moving", 5, 6.5)]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "give 1 to 100 stretches"),
        ("P=1-2," * 101, "give 1 to 100 stretches"),
        ("P=2-9,5,R=10-11", "'5' isn't NAME=FROM-TO in seconds, with a point for decimals"),
        ("P=0:02-0:09", "isn't NAME=FROM-TO in seconds"),
        ("P=1-2,movng=3-4", "'movng' is unknown"),
        ("P=2-1", "P=2-1 must end later than it starts"),
        ("P=1-3,R=2.5-4", "P=1-3 overlaps R=2.5-4"),
        (
            "brake=1-2,N=3-4",
            "N=3-4 is a gear, but a manual car has only brake, released, footbrake, coasting and moving",
        ),
    ],
)
def test_a_mistake_in_the_marks_is_named(typed, message):
    with pytest.raises(BadInput, match=f"--marks: .*{message}"):
        parse_marks(typed)
