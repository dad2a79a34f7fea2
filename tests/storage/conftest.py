import pytest

from tests.storage.stores import files_after, fill


@pytest.fixture
def stopped(tmp_path):
    """A state folder after twelve moves and a clean stop."""
    return fill(tmp_path / "state", files_after(12, killed=False))


@pytest.fixture
def killed(tmp_path):
    """The same after a kill, with every move still in the write-ahead log."""
    return fill(tmp_path / "state", files_after(12, killed=True))
