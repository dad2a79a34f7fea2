"""The latest release, to run beside the present code."""

import io
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

RELEASE = "ed55894"
PACKAGES = {
    "parkplay_assets": "assets",
    "parkplay_controller": "controller_web",
    "parkplay_engine": "engine/parkplay_engine",
    "parkplay_host": "host/parkplay_host",
}


def _archive():
    command = ["git", "archive", RELEASE, *PACKAGES.values()]
    try:
        return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None


@contextmanager
def release():
    """The environment in which `parkplay` runs the release's packages. None without git's history."""
    archive = _archive()
    if not archive:
        yield None
        return
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tree:
        tree.extractall(folder)
        for package, place in PACKAGES.items():
            Path(folder, place).rename(Path(folder, package))
        yield {"PYTHONPATH": folder}
