import os
import socket

import pytest

from parkplay_host.cli import doctor
from parkplay_host.display import window
from parkplay_host.settings import Settings
from tests.support.command import run

pytestmark = pytest.mark.slow

PARTS = ["display", "sound", "fonts", "network", "port", "storage", "signal"]


def findings(*flags, **environment):
    result = run("doctor", "--bind", "127.0.0.1", *flags, env=os.environ | environment)
    lines = [line.split(maxsplit=2) for line in result.stdout.splitlines()]
    assert [part for _, part, _ in lines] == PARTS, result.stderr
    return result.returncode, {part: finding for mark, part, finding in lines if mark == "FAIL"}


def test_a_healthy_machine_passes(tmp_path):
    assert findings("--signal", "sim:parked", "--port", 0, "--state-dir", tmp_path) == (0, {})


def test_each_failure_gets_one_line_with_its_remedy(tmp_path):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as other:
        status, failed = findings(
            *(
                "--signal",
                "sim:driving",
                "--port",
                other.getsockname()[1],
                "--state-dir",
                tmp_path / "file" / "x",
            ),
            SDL_VIDEODRIVER="nonesuch",
            SDL_AUDIODRIVER="nonesuch",
        )
    remedies = {
        "display": "--headless",
        "sound": "muted = true",
        "port": "--port",
        "storage": "--state-dir",
        "signal": "gate watch",
    }
    assert status == 1 and failed.keys() == remedies.keys()
    assert all(remedy in failed[part] for part, remedy in remedies.items())


class LostTexture:
    """As with OpenGL that draws nothing. The virtual machine has the real thing."""

    @classmethod
    def from_surface(cls, renderer, picture):
        return cls()

    def draw(self):
        pass


@pytest.mark.parametrize(
    ("part", "stand_in", "cause"),
    [("Texture", LostTexture, "would stay black"), ("open_video", lambda: "KMSDRM", "can't draw")],
)
def test_a_display_that_opens_but_shows_no_picture_fails(monkeypatch, part, stand_in, cause):
    assert next(doctor.examine(Settings())) == ("display", True, "SDL's dummy driver draws")
    monkeypatch.setattr(window, part, stand_in)
    _, in_order, finding = next(doctor.examine(Settings()))
    assert not in_order and cause in finding and "libgles2" in finding


def test_a_damaged_store_is_reported_and_left_for_play_to_recover(tmp_path):
    (tmp_path / "game.sqlite").write_text("ruined" * 99)
    _, failed = findings("--headless", "--port", 0, "--state-dir", tmp_path)
    assert "damaged" in failed["storage"] and "sim:parked" in failed["signal"]
    assert (tmp_path / "game.sqlite").read_text() == "ruined" * 99
