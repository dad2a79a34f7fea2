import pytest

from parkplay_host.common.user_files import KB, read_text

# A detector that weighs UTF-8 against CP1252 by how likely the letters look misreads the first four.
WORDS = ["CaféCafé", "CaféRückwärts", "Café€5", "ÄÖÜäöü", "Müller’s", "Škoda", "plain", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_as_it_was_typed(tmp_path, encoding, newline):
    for word in WORDS:
        typed = f'# coding: cp1252\n[wifi]\npassword = "{word}"\n'
        (tmp_path / "file").write_text(typed, encoding, newline=newline)
        assert read_text(tmp_path / "file", KB) == typed


def test_a_comment_in_another_code_page_spoils_only_itself(tmp_path):
    (tmp_path / "car.dbc").write_bytes('CM_ "車速、ギア";\nBO_ 1 Gear: 8 Car\n'.encode("shift_jis"))
    assert read_text(tmp_path / "car.dbc", KB).endswith('";\nBO_ 1 Gear: 8 Car\n')
