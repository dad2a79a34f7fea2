"""A signal must never be read from a page of its message that holds something else."""

import pytest

from parkplay_host.sources.profiles.dbc import Dbc

DBC = """\
BO_ 256 Gearbox: 8 Car
 SG_ Page M : 8|4@1+ (1,0) [0|0] "" Car
 SG_ Odd V1 : 4|4@1+ (1,0) [0|0] "" Car
 SG_ Lever MARKER : 0|4@1+ (1,0) [0|0] "" Car
"""


@pytest.fixture
def lever(tmp_path):
    def lever(marker, more=""):
        (tmp_path / "car.dbc").write_text(DBC.replace("MARKER", marker) + more)
        return Dbc(tmp_path / "car.dbc").field("Gearbox.Lever")

    return lever


@pytest.mark.parametrize("marker", ["V0", "M0", "mX", "m0x1", "0", "MM"])
def test_an_unknown_marker_is_refused_with_its_line(lever, marker):
    with pytest.raises(
        ValueError, match=f"car.dbc, line 4: Lever has the unknown multiplexer marker {marker};"
    ):
        lever(marker)


def test_two_multiplexers_are_not_chosen_between(lever):
    second = ' SG_ Part M : 12|4@1+ (1,0) [0|0] "" Car\n'
    with pytest.raises(ValueError, match="line 4: Lever has several multiplexers"):
        lever("m0", second)
    assert lever("m0", second + "SG_MUL_VAL_ 256 Lever Part 0-0;\n").read(b"\1\x05") == 1


@pytest.mark.parametrize(("marker", "more"), [("m2", ""), ("", "SG_MUL_VAL_ 256 Lever Page 2-2;\n")])
def test_it_is_read_from_its_own_page_whatever_the_other_signals_markers(lever, marker, more):
    assert [lever(marker, more).read(bytes([1, page])) for page in range(3)] == [None, None, 1]
