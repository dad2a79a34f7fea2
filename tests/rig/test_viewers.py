"""The rig counts a screen as hidden only if it holds nothing of the game."""

import pytest

from parkplay_host.rig.viewers import Sightings


def hidden(**me):
    screen = Sightings()
    screen.see({"phase": "locked", "lock": "gear", "table": None, "events": [], "me": me})
    return screen.hidden


@pytest.mark.parametrize("part", ["hand", "moves", "unplayable", "drawn", "held", "revealed", "added_later"])
def test_a_locked_phone_may_know_only_whose_it_is(part):
    assert hidden(id=1, seat=0) and hidden(claim=1)
    assert not hidden(id=1, seat=0, **{part: ["R1"]})
