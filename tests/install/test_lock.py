"""The lock files are all that a new machine installs."""

import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize("script", ["scripts/setup", "install/parts/program.sh"])
def test_a_newer_release_of_a_dependency_cannot_stop_an_install(script):
    installs = [line for line in (PROJECT / script).read_text().splitlines() if "--require-hashes" in line]
    assert installs and all("--no-deps" in line for line in installs)


def test_the_lock_leaves_nothing_out():
    check = subprocess.run([sys.executable, "-m", "pip", "check"], capture_output=True, text=True)
    assert check.returncode == 0, check.stdout
