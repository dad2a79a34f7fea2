import re

import pytest

from parkplay_host.gate.verdict import Verdict
from parkplay_host.storage.gate_log import MAX_BYTES, GateLog


def write(path, verdicts):
    journal = GateLog(path)
    for verdict in verdicts:
        journal.note(verdict)
    journal.close()


def test_it_has_a_timestamped_line_for_each_change_and_no_more(tmp_path):
    moving = [Verdict("moving", f"at {kmh} km/h, 100%") for kmh in range(5)]
    write(
        tmp_path / "gate.log", [*moving, Verdict(None, "P", 1), Verdict(None, "P", 1), Verdict(None, "P", 2)]
    )
    lines = re.findall(r"^\d{4}-\d\d-\d\d [\d:,]+ (.*)", (tmp_path / "gate.log").read_text(), re.MULTILINE)
    assert lines == ["locked: at 0 km/h, 100%", "parked: P", "parked: P"]


def test_a_flapping_gate_cannot_fill_the_disk(tmp_path):
    write(tmp_path / "gate.log", (Verdict(None, f"{n:500}", n) for n in range(2000)))
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert len(sizes) == 2 and max(sizes) <= MAX_BYTES
    assert (tmp_path / "gate.log").read_text().endswith(" 1999\n")


@pytest.mark.parametrize("name", ["gone/gate.log", "full.log"])
def test_a_disk_that_cannot_be_written_neither_raises_nor_prints(tmp_path, capsys, name):
    (tmp_path / "full.log").symlink_to("/dev/full")
    write(tmp_path / name, [Verdict("gear", "D")])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["gate.log", "gate.log.1"])
def test_a_folder_in_its_place_does_not_end_the_log(tmp_path, name):
    (tmp_path / name / "inner").mkdir(parents=True)
    write(tmp_path / "gate.log", (Verdict(None, f"{n:5000}", n) for n in range(40)))
    assert (tmp_path / "gate.log").read_text().endswith(" 39\n")
