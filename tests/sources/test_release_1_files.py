"""Profiles and settings as release 1 wrote them. The samples are never edited."""

import tomllib
from pathlib import Path

import pytest

from parkplay_host.settings import Screen, load_settings
from tests.sources.test_vehicles import CARS
from tests.support.can_logs import candump, changes, open_spells

SAMPLES = Path(__file__).parent / "samples" / "release-1"


@pytest.mark.parametrize(
    ("vehicle", "contrary", "lock"),
    [("bmw-e", 8, "gear"), ("ford", 3, "gear"), ("honda-manual", 0, "brake")],
)
def test_a_profile_opens_and_locks_with_no_warning(vehicle, contrary, lock, tmp_path, caplog):
    car = CARS[vehicle]
    leaving = car.frame(0, (car.lever[1], contrary))
    (tmp_path / "drive.log").write_text(candump((2, *car.parked), (1, leaving, car.parked[1])))
    seen = changes(tmp_path / "drive.log", SAMPLES / f"{vehicle}.toml")
    assert open_spells(seen) == [(1, 2)] and seen[-1] == (2, lock) and not caplog.text


def test_every_setting_keeps_its_value():
    written = tomllib.loads((SAMPLES / "settings.toml").read_text())
    settings = load_settings(SAMPLES / "settings.toml", {})
    wanted = written | {"screen": Screen(1920, 720), "state_dir": Path(written["state_dir"]).expanduser()}
    for key, value in wanted.items():
        loaded = getattr(settings, key)
        if key in ("wifi", "demo"):
            loaded = {name: getattr(loaded, name) for name in value}
        assert loaded == value, key
