"""Help is quick, since a command loads the slow libraries only when it runs."""

import subprocess
import sys

import pytest

from tests.support.command import run

SLOW = {"pygame", "pydantic", "can", "cantools", "aiohttp", "tqdm", "jinja2"}


def loaded_by(arguments):
    script = (
        "import sys; from parkplay_host.cli import main; "
        "main(standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, *arguments.split()], capture_output=True, text=True
    )
    assert result.stdout.startswith("Usage: "), result.stderr
    return set(result.stderr.split())


@pytest.mark.parametrize("arguments", ["--help", "gate --help"])
def test_listing_the_commands_loads_no_slow_library(arguments):
    assert not SLOW & loaded_by(arguments)


def test_gate_loads_only_the_subcommand_that_is_asked_for():
    commands = {name for name in loaded_by("gate watch --help") if name.startswith("parkplay_host.cli.gate_")}
    assert commands == {"parkplay_host.cli.gate_watch"}


def test_a_mistyped_subcommand_of_gate_is_bad_usage():
    result = run("gate", "wach")
    assert result.returncode == 2 and "No such command 'wach'. Did you mean 'watch'?" in result.stderr
