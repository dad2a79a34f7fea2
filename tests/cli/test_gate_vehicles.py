"""`parkplay gate vehicles CAR`."""

import json

from click.testing import CliRunner

from parkplay_host.cli import main


def vehicles(*arguments):
    return CliRunner().invoke(main, ["gate", "vehicles", *arguments])


def test_a_car_gets_one_line_whether_or_not_it_is_quoted():
    quoted, bare = vehicles("2019 ram 1500"), vehicles("2019", "ram", "1500")
    [line] = quoted.stdout.splitlines()
    assert line.startswith("2019 Ram 1500: with the ignition on") and bare.stdout == quoted.stdout
    assert quoted.exit_code == 0


def test_a_script_gets_the_same_answer():
    assert json.loads(vehicles("--json", "2020 toyota corolla").stdout) == {
        "make": "Toyota",
        "model": "Corolla",
        "year": 2020,
        "outcome": "switched off only",
        "vehicles": ["any-car-obd"],
        "wired": ["toyota"],
        "answer": vehicles("2020 toyota corolla").stdout.strip(),
    }


def test_an_unknown_make_is_bad_input():
    result = vehicles("--json", "zorblax 1500")
    assert (result.exit_code, result.stdout) == (2, "") and "no known make" in result.stderr
