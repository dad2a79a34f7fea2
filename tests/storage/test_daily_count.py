import resource
import signal
from contextlib import contextmanager
from datetime import date

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.room.kiosk import Count
from parkplay_host.storage import daily_count
from parkplay_host.storage.daily_count import COPY, OWN, VisitorLog, as_csv, read_days
from tests.support.command import head_unit, run
from tests.support.phones import joined
from tests.support.waiting import TIMEOUT, eventually, wait_for

HEADER = "date,visitors,games\n"
STORED = HEADER + "2027-01-02,12,5\n2027-02-01,3,1\n"  # as released: every later version must read it
ONE_MORE = STORED.replace(",3,1", ",4,2")
TODAY = date(2027, 2, 1)

SAVED_BY_STAFF = {
    "German Excel": "\ufeffdate;visitors;games\r\n02.01.2027;12;5\r\n01.02.2027;3;1\r\n".encode(),
    "American Excel": b"date,visitors,games\r\n1/2/2027,12,5\r\n2/1/2027,3,1\r\n",
    "Unicode text": STORED.replace(",", "\t").encode("utf-16"),
    "with a note": STORED.replace(",12,5", ",12,5,rain").encode(),
    "with a total": STORED.encode() + b"Total,15,6\n",
    "with a number raised": STORED.replace(",12,", ",99,").encode(),
    "with a day added": STORED.encode() + b"2027-03-01,1,1\n",
}


@pytest.fixture
def folder(tmp_path):
    for name in (OWN, COPY):
        (tmp_path / name).write_text(STORED)
    return tmp_path


@contextmanager
def counting(folder, today=lambda: TODAY):
    log = VisitorLog(folder, today)
    yield log
    log.close(TIMEOUT)


def count_one(folder):
    with counting(folder) as log:
        log.add(Count(1, 1))


def both(folder):
    return {(folder / name).read_text() for name in (OWN, COPY)}


@contextmanager
def full_disk():
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(HEADER), roomy[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, roomy)


def test_each_day_gets_a_row_even_if_nobody_comes(folder, monkeypatch):
    monkeypatch.setattr(daily_count, "LOOK_EVERY", 0.01)
    days = [TODAY]
    with counting(folder, lambda: days[-1]) as log:
        log.add(Count(1, 1))
        days.append(date(2027, 2, 2))
        log.add(Count(2, 0))
        days.append(date(2027, 2, 3))
        wait_for(lambda: both(folder) == {ONE_MORE + "2027-02-02,2,0\n2027-02-03,0,0\n"})


@pytest.mark.parametrize("name", SAVED_BY_STAFF)
def test_what_staff_saved_is_kept_and_the_count_goes_on(folder, name):
    (folder / "visitors-edited-1.csv").write_text("from last week")
    (folder / COPY).write_bytes(SAVED_BY_STAFF[name])
    count_one(folder)
    assert both(folder) == {ONE_MORE}
    kept = [path.read_bytes() for path in sorted(folder.glob("visitors-edited-*"))]
    assert kept == [b"from last week", SAVED_BY_STAFF[name]]


@pytest.mark.parametrize("copy", ["", HEADER + "2027-01-02,7,2\n"])
def test_a_copy_that_is_empty_or_behind_is_simply_replaced(folder, copy):
    (folder / COPY).write_text(copy)
    (folder / f".{OWN}.new").write_text("date,vis")  # from a power cut
    count_one(folder)
    assert both(folder) == {ONE_MORE} and len(list(folder.iterdir())) == 2


@pytest.mark.parametrize("ruin", [b"\0" * 50, STORED[:-3].encode(), STORED.replace("-02,", "-32,").encode()])
def test_the_copy_stands_in_for_a_damaged_file(folder, ruin):
    (folder / OWN).write_bytes(ruin)
    assert as_csv(read_days(folder)) == STORED
    count_one(folder)
    assert both(folder) == {ONE_MORE} and (folder / "damaged-1" / OWN).read_bytes() == ruin


def test_with_both_unreadable_neither_is_overwritten(folder):
    (folder / OWN).write_text("ruined")
    (folder / COPY).write_bytes(SAVED_BY_STAFF["German Excel"])
    with pytest.raises(BadInput, match="damaged or missing"):
        read_days(folder)
    count_one(folder)
    assert both(folder) == {HEADER + "2027-02-01,1,1\n"}
    assert (folder / "damaged-1" / OWN).read_text() == "ruined"
    assert (folder / "visitors-edited-1.csv").read_bytes() == SAVED_BY_STAFF["German Excel"]


def test_what_a_full_disk_refused_is_saved_once_there_is_room(folder, caplog):
    with counting(folder) as log, full_disk():
        log.add(Count(1, 1))
        wait_for(lambda: "can't be saved" in caplog.text)
        assert both(folder) == {STORED}
    assert both(folder) == {ONE_MORE}


def test_what_could_never_be_saved_is_told_at_the_end(folder, caplog):
    with full_disk():
        count_one(folder)
    assert both(folder) == {STORED}
    assert caplog.text.count("can't be saved") == 1 and "2027-02-01,1,1" in caplog.text


@pytest.mark.slow
async def test_a_real_kiosk_counts_its_visitors_and_staff_print_them(folder):
    def totals():
        return [sum(column) for column in zip(*read_days(folder).values(), strict=True)]

    with head_unit(folder, command="demo") as kiosk:
        async with joined(kiosk.url, 2) as phones:
            await phones[0].close()
            await phones[0].connect()
            await eventually(lambda: totals() == [15 + 2, 6 + 1])
        printed = run("demo", "--visitors", "--state-dir", folder)
        kiosk.stop(signal.SIGKILL)
    assert str(folder / COPY) in kiosk.stderr
    assert (printed.returncode, printed.stdout, totals()) == (0, (folder / OWN).read_text(), [17, 7])
