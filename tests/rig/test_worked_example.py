"""The engineer's page is followed to the letter, and must print what it shows."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.command import run

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_worked_example(tmp_path):
    example = (ROOT / "docs/gate-testing.md").read_text().split("## A worked example")[1].split("\n## ")[0]
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    for text, name in re.findall(r"```toml\n(# (\S+)\n.*?)```", example, re.DOTALL):
        (tmp_path / name).write_text(text)
    old, new = re.search(r"Change `(.*?)` to `(.*?)`", example).groups()

    statuses = []
    for command, shown in re.findall(r"^\$ parkplay (.*)\n((?:[^$`].*\n)+)", example, re.MULTILINE):
        result = run(*shlex.split(command), cwd=tmp_path)
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, result.stdout, re.DOTALL), result.stdout + result.stderr
        statuses.append(result.returncode)
        (tmp_path / "suite.toml").write_text((tmp_path / "suite.toml").read_text().replace(old, new))
    assert statuses == [1, 0, 0]
    assert all("<title>PASS" in (tmp_path / name).read_text() for name in ("recordings.html", "rolling.html"))
