"""The manual stays true and short. Its other examples are run beside the tests of what they show."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from parkplay_host.gate.verdict import LockKind
from parkplay_host.protocol import views
from parkplay_host.protocol.commands import AnyCommand
from parkplay_host.sources.profiles.profile import load_profile
from scripts.make_tables import TABLES, with_tables
from tests.support.command import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def examples(name, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page(name), re.DOTALL)


def test_it_has_at_most_14000_words():
    assert sum(len(path.read_text("utf-8").split()) for path in PAGES) <= 14_000


def test_its_tables_are_those_of_the_data():
    whole = "".join(path.read_text("utf-8") for path in PAGES)
    assert all(f"<!-- {name} -->" in whole for name in TABLES)
    assert with_tables(whole) == whole, "run scripts/lint --fix"


def test_every_link_leads_to_a_file_and_a_heading():
    for path in [*PAGES, ROOT / "CHANGELOG.md", ROOT / "THIRD-PARTY.md"]:
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], (
                    path.name
                )


def test_it_names_every_command_field_and_kind_of_lock():
    names = {command.model_fields["type"].default for command in get_args(AnyCommand)}
    names |= {field for command in get_args(AnyCommand) for field in command.model_fields}
    for view in ("Phone", "Room", "Player", "Cup", "Table", "Outcome", "Private"):
        names |= getattr(views, f"{view}View").__annotations__.keys()
    assert {name for name in names if f"`{name}`" not in page("reference")} == set()
    assert {kind for kind in get_args(LockKind) if f"`{kind}`" not in page("gate-testing")} == set()


def test_its_profiles_and_the_explained_ones_load(tmp_path):
    explained = sorted((ROOT / "assets" / "examples").glob("*.toml"))
    (tmp_path / "example.dbc").write_bytes(explained[0].with_name("example.dbc").read_bytes())
    for number, text in enumerate(examples("vehicles", "toml")):
        explained.append(tmp_path / f"{number}.toml")
        explained[-1].write_text(text)
    assert [bool(load_profile(str(path)).polled) for path in explained] == [False, True, False, True]


@pytest.mark.slow
def test_the_owners_question_gets_the_answer_that_is_shown():
    command, shown = examples("your-car", "console")[0].split("\n", 1)
    assert run(*command.split()[2:]).stdout == shown


@pytest.mark.slow
def test_the_scripted_phone_is_dealt_a_hand(car):
    [script] = examples("reference", "python")
    printed = subprocess.check_output([sys.executable, "-c", script, car.url], text=True, timeout=60)
    assert len(printed.split()) >= 7 and car.names == ["Ana", "Axle"]
