import pytest

from parkplay_host.rig.car import PretendCar
from tests.support.can_logs import UNCOUNTED, changes


@pytest.fixture
def car(tmp_path):
    with PretendCar(tmp_path) as car:
        yield car


@pytest.fixture
def watch(tmp_path):
    """watch(text or bytes, vehicle) gives the gate's changes over that recording."""

    def watch(content, vehicle=UNCOUNTED):
        path = tmp_path / "recording.log"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return changes(path, vehicle)

    return watch
