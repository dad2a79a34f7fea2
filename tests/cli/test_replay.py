import json
import re
import struct
from pathlib import Path
from typing import get_args

import pytest
from click.testing import CliRunner

from parkplay_engine import Record, Rules
from parkplay_engine.events import EventKind
from parkplay_engine.record import Deal
from parkplay_host.cli.replay import (
    LARGEST_RECORD,
    LONGEST_NAME,
    MOST_MOVES,
    SENTENCES,
    read_record_file,
    replay,
)
from parkplay_host.storage.writer import save_record
from tests.engine.tables import random_deal, random_steps
from tests.support.command import run

MANUAL = (Path(__file__).parents[2] / "docs" / "engine.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```json\n(.*?)```", MANUAL, re.S)[1]
LEGAL = json.loads(EXAMPLE) | {"moves": ["A uno", "A play W4 blue"]}


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(record, name="round.json"):
        Path(name).write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return name

    return save


def invoke(*arguments):
    return CliRunner().invoke(replay, arguments, catch_exceptions=False)


def test_the_manuals_example_prints_what_the_manual_says(save):
    save(EXAMPLE.encode())
    [(command, shown)] = re.findall(r"^\$ parkplay (replay .*)\n((?:[^$`].*\n|\n)*)", MANUAL, re.M)
    result = run(*command.split())
    assert (result.stderr, result.returncode) == ("", 1) and shown.replace("...\n", "") in result.stdout
    assert result.stdout.startswith("Rules: official,stacking=true\n  A  Ana, score 120: R7 W4\n")
    assert result.stdout.endswith(
        "Wild Draw Four (blue) is on top, play goes clockwise, and Ben is on turn.\n"
    )
    assert json.loads(run(*command.split(), "--json").stdout) == {
        "hands": {"A": ["R7", "B9", "G1", "Y4", "Y6"], "B": ["G3", "B1"], "C": ["YS", "Y2"]},
        "top": "W4", "color": "blue", "turn": "B", "direction": "clockwise", "draw_pile": 96, "side": "day",
        "out": [], "scores": {"A": 120, "B": 0, "C": 0}, "round_winner": None, "match_winners": [],
        "refused": {"move": 4, "reason": "the card matches neither the color in force nor the top card"},
    }  # fmt: skip


def test_a_refused_move_exits_1_after_every_record_is_printed(save):
    result = invoke("--json", save(EXAMPLE.encode(), "refused.json"), save(LEGAL))
    refused, legal = (json.loads(line)["refused"] for line in result.stdout.splitlines())
    assert (result.exit_code, refused["move"], legal) == (1, 4, None)


def test_a_bad_record_exits_2_with_file_place_and_cause_and_the_others_are_still_told(save):
    bad = save(LEGAL | {"moves": ["A uno", "A play Q7"]}, "bad.json")
    result = invoke(bad, "missing.json", ".", save(EXAMPLE.encode()))
    assert result.exit_code == 2
    assert result.stderr.splitlines() == [
        "parkplay: bad.json: move 2: there is no card 'Q7'",
        "parkplay: missing.json: No such file or directory",
        "parkplay: .: Is a directory",
    ]
    assert result.stdout.startswith("== round.json\nRules: ")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["A draw"] * (LARGEST_RECORD // 10)}, "the file is larger than 2 MB"),
        ({"moves": ["A draw"] * (MOST_MOVES + 1)}, "moves: there are more than 50,000"),
        (
            {"players": ["Ana", "Ben", "C" * (LONGEST_NAME + 1)]},
            "players: a name has more than 1,000 characters",
        ),
        ({"x" * 100_000: 1}, "the record: unknown key 'xxx"),
    ],
    ids=["size", "moves", "name", "key"],
)
def test_a_record_past_a_limit_exits_2_with_a_short_cause(save, change, cause):
    result = invoke(save(LEGAL | change))
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"parkplay: round.json: {cause}") and len(result.stderr) < 500


def test_an_endless_file_is_not_read_to_its_end():
    result = invoke("/dev/zero")
    assert result.exit_code == 2 and "/dev/zero: the file is larger than 2 MB" in result.stderr


def test_the_longest_round_allowed_fits_a_file_as_the_head_unit_saves_it(tmp_path):
    longest = {
        "players": ["[" * 60, "{" * 60, "C" * LONGEST_NAME],
        "moves": ["A play W4 yellow"] * MOST_MOVES,
    }
    save_record(tmp_path, LEGAL | longest)
    assert len(read_record_file(tmp_path / "round-000001.json").moves) == MOST_MOVES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_as_notepad_saves_it_reads_the_same(save, encoding):
    text = json.dumps(LEGAL | {"players": ["zoë", "ben", "cleo"]}, indent=2, ensure_ascii=False)
    typed = text.lower().replace("\n", " \r\n").replace(" play ", "   play ")
    result = invoke(save(typed.encode(encoding), "typed.json"))
    assert (result.exit_code, result.stdout) == (0, invoke(save(text.encode())).stdout)
    assert "zoë calls UNO!" in result.stdout


def test_names_stay_harmless_text(save):
    names = ["\x1b[2J\x9b\x07Ana\n1. fake", "\u202eBen\ud800", "{name} %s 👩\u200d🚀 محمد"]
    told = invoke(save(LEGAL | {"players": names})).stdout
    assert r"\x1b[2J\x9b\x07Ana\n1. fake calls UNO!" in told
    assert r"\u202eBen\ud800 faces 4 cards" in told
    assert names[2] in told


def test_errors_stay_harmless_text(save):
    result = invoke(save(LEGAL | {"rules": {"\x1b[2J": 1}}, "\x1b]0;x\x07.json"))
    assert result.stderr.startswith(r"parkplay: \x1b]0;x\x07.json: rules: ")
    assert result.stderr.strip().isprintable()


def test_equal_or_empty_names_are_told_apart(save):
    told = invoke(save(LEGAL | {"players": ["Sam", "Sam", ""]})).stdout
    assert "Sam (A) plays Wild Draw Four (blue). Sam (B) faces 4 cards." in told
    assert "(C), score 0" in told


def test_every_kind_of_event_has_a_sentence():
    assert set(SENTENCES) == set(get_args(EventKind))


@pytest.mark.parametrize("seed", range(9))
def test_a_whole_round_is_told_move_by_move_to_its_winner(save, seed):
    round = random_deal(seed)
    steps = list(random_steps(round, seed))
    names = tuple(f"Player {seat}" for seat in range(len(round.hands)))
    moves = tuple(move for _, move, _, _ in steps)
    record = Record(names, round.rules, round.scores, seed, Deal(round.history[0].seat), moves, round.little)
    result = invoke(save(record.as_json()))
    assert result.exit_code == 0
    assert len(re.findall(r"^ *\d+\. \w", result.stdout, re.M)) == len(moves)
    assert f"Player {steps[-1][2].outcome.winner} wins the round." in result.stdout


def test_partners_are_told_as_winning_the_match_together(save):
    start = {"hands": {"A": ["R1"], "B": ["G3"], "C": ["W"], "D": ["YS"]}, "discard": ["R5"], "turn": "A"}
    rules = Rules(partners=True, target=20).options()
    players = ["Ana", "Ben", "Cleo", "Dev"]
    told = invoke(
        save({"format": 1, "players": players, "rules": rules, "start": start, "moves": ["A play R1"]})
    )
    assert "Cleo, score 23 (+23): W\n" in told.stdout
    assert told.stdout.endswith("Ana wins the round.\nAna and Cleo win the match.\n")


@pytest.mark.parametrize(("screen", "size"), [("800x480", (800, 480)), ("round:600", (600, 600))])
def test_png_draws_the_table_at_the_screens_size(save, screen, size):
    names = ["A\x00na\ud800", "\u200b", "Cleo" * 100]
    result = invoke(save(LEGAL | {"players": names}), "--png", "table.png", "--screen", screen, "--json")
    picture = Path("table.png").read_bytes()
    assert (result.exit_code, picture[1:4], struct.unpack(">II", picture[16:24])) == (0, b"PNG", size)
    assert json.loads(result.stdout)["top"] == "W4"


def test_png_shows_the_last_legal_move(save):
    def picture(moves):
        invoke(save(LEGAL | {"moves": moves}), "--png", "table.png", "--screen", "800x480")
        return Path("table.png").read_bytes()

    assert picture(["A play R7", "C draw"]) == picture(["A play R7"]) != picture([])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--screen 800x480", "--screen needs --png"),
        ("--png table.png --screen wide", "write WxH"),
        ("round.json --png table.png", "--png draws one record"),
        ("--png round.json", "would overwrite the record"),
        ("--png nowhere/table.png", "nowhere/table.png: "),
    ],
)
def test_bad_picture_flags_exit_2(save, flags, cause):
    result = run("replay", save(LEGAL), *flags.split())
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert json.loads(Path("round.json").read_text()) == LEGAL
