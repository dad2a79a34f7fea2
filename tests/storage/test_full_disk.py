"""A small real disk where one may be mounted, and everywhere a limit on the size of files."""

import resource
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager

import pytest

from parkplay_host.storage import writer
from parkplay_host.storage.folder import FolderLock
from parkplay_host.storage.snapshot import snapshot
from parkplay_host.storage.store import Store
from tests.storage.stores import DATABASE, files_after, fill, history, next_move, on_disk
from tests.support.car import parked_car
from tests.support.command import run
from tests.support.waiting import wait_for


@pytest.fixture
def mounted(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture(params=["tmpfs", "size limit"])
def disk(request, tmp_path, monkeypatch):
    """A folder, and a context in which only so many bytes are free there."""
    folder = request.getfixturevalue("mounted") if request.param == "tmpfs" else tmp_path

    @contextmanager
    def filled(free):
        monkeypatch.setattr(tempfile, "tempdir", str(folder))  # a head unit has only the one disk
        (folder / "filler").write_bytes(bytes(shutil.disk_usage(folder).free - free))
        yield
        (folder / "filler").unlink()

    @contextmanager
    def limited(free):
        roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (free, roomy[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, roomy)

    return folder / "state", filled if request.param == "tmpfs" else limited


def assert_cannot_save(store):
    with pytest.raises((OSError, sqlite3.Error)):
        store.write(history()[-1])


@pytest.mark.parametrize("free", [0, 8192, 24576])
def test_a_healthy_store_on_a_full_disk_is_not_taken_for_damaged(disk, free):
    folder, only_free = disk
    fill(folder, files_after(12, killed=False))
    with closing(Store(folder)) as store:
        with only_free(free):
            for start in (Store(folder), store):
                table, damage = start.open()
                assert (snapshot(table), damage) == (history()[-1], None)
                assert_cannot_save(start)
        store.write(next_move())
    assert on_disk(folder) == [next_move()] * 2
    assert not list(folder.glob("damaged-*"))


def test_after_a_damaged_start_on_a_full_disk_saving_resumes_when_there_is_room(disk):
    folder, only_free = disk
    fill(folder, files_after(12, killed=False) | {DATABASE: b"ruined" * 99})
    with closing(Store(folder)) as store:
        with only_free(0):
            table, damage = store.open()
            assert_cannot_save(store)
            assert snapshot(Store(folder).read().table) == history()[-1]  # the only good copy is still there
        store.write(next_move())
    assert (snapshot(table), damage) == (history()[-1], "recovered")
    assert on_disk(folder) == [next_move()] * 2
    assert list(folder.glob("damaged-*/*")) == [folder / "damaged-1" / DATABASE]


def test_a_healthy_store_on_a_read_only_disk_is_not_taken_for_damaged(mounted, caplog):
    folder = fill(mounted / "state", files_after(12, killed=True))
    subprocess.run(["mount", "-o", "remount,ro", mounted], check=True)
    with closing(Store(folder)) as store:
        table, damage = store.open()
        assert_cannot_save(store)
        subprocess.run(["mount", "-o", "remount,rw", mounted], check=True)
        store.write(next_move())
    assert (snapshot(table), damage, caplog.text) == (history()[-1], None, "")
    assert on_disk(folder) == [next_move()] * 2


def saved_step(folder):
    return Store(folder).read().table.step


@pytest.mark.parametrize("room_again", ["before the stop", "at the stop", "never"])
def test_what_a_full_disk_refused_is_saved_when_it_has_room_or_else_told_as_lost(
    disk, monkeypatch, room_again
):
    folder, only_free = disk
    monkeypatch.setattr(writer, "RETRY_EVERY", 0.01 if room_again == "before the stop" else 600)
    store = Store(fill(folder, files_after(12, killed=False)))
    store.open()
    saving = writer.Writer(store)
    with only_free(0):
        saving.save_record({"players": ["Ana"]})
        assert saving.save(next_move()).result(30) is False
        if room_again == "never":
            saving.close(30)
    if room_again == "before the stop":
        wait_for(lambda: not saving.failing)
        assert saved_step(folder) == next_move()["turn"]
    saving.close(30)
    table, damage = Store(folder).open()
    if room_again == "never":
        assert (snapshot(table), damage) == (history()[-1], "moves_lost")
    else:
        assert (snapshot(table), damage) == (next_move(), None)
        assert "Ana" in (folder / "records/round-000001.json").read_text()


@pytest.mark.slow
def test_a_unit_that_starts_on_a_read_only_disk_has_the_folder_to_itself(mounted):
    folder = fill(mounted / "state", files_after(12, killed=False))
    subprocess.run(["mount", "-o", "remount,ro", mounted], check=True)
    with parked_car(folder):
        for mode in ("ro", "rw"):
            subprocess.run(["mount", "-o", f"remount,{mode}", mounted], check=True)
            second = run("play", "--headless", "--signal", "sim:driving", "--state-dir", folder)
            assert second.returncode == 2 and "another Parkplay is already using" in second.stderr
        wait_for((folder / "lock").exists)


def test_one_whose_folder_could_not_be_made_never_writes_once_another_has_taken_it(tmp_path):
    (tmp_path / "disk").touch()
    folder = tmp_path / "disk" / "state"
    with FolderLock(folder) as first:
        (tmp_path / "disk").unlink()
        saving = writer.Writer(Store(folder), first.require)
        with FolderLock(folder):
            assert saving.save(history()[0]).result(30) is False
        saving.close(30)
    assert not list(folder.glob("game*"))
