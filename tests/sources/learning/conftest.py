import pytest

from parkplay_host.sources.learning.lesson import dbc_text, learn_signals, profile_text
from parkplay_host.sources.learning.marks import parse_marks
from parkplay_host.sources.learning.traces import NamedSignals


@pytest.fixture
def taught(tmp_path):
    """taught(frames, marks, the text of a DBC) gives the lesson."""

    def taught(frames, marks, dbc=None):
        if dbc:
            (tmp_path / "owners.dbc").write_text(dbc)
        return learn_signals(
            frames, parse_marks(marks), NamedSignals(tmp_path / "owners.dbc") if dbc else None
        )

    return taught


@pytest.fixture
def written(tmp_path):
    """written(lesson) gives its profile's path."""

    def written(lesson):
        assert not lesson.missing
        (tmp_path / "car.dbc").write_text(dbc_text(lesson), "utf-8")
        (tmp_path / "car.toml").write_text(profile_text(lesson, "Car", "a test", "car.dbc"), "utf-8")
        return str(tmp_path / "car.toml")

    return written
