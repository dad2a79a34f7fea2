"""What `gate watch` prints."""

import json
import shutil
from collections.abc import Iterable, Iterator
from typing import TextIO

from .watch import Moment

WIPE_LINE = "\r\x1b[K"


def print_json(moments: Iterable[Moment], out: TextIO) -> None:
    for moment, changed in _with_changes(moments):
        if changed:
            line = {
                "t": round(moment.t, 3),
                "parked": moment.verdict.parked,
                "reason": moment.verdict.reason,
                "lock": moment.verdict.lock,
                "signals": {
                    name: heard and {"value": heard.value, "age": round(heard.age, 3)}
                    for name, heard in moment.signals.items()
                },
            }
            if moment.verdict.car_off:
                line["car_off"] = True
            print(json.dumps(line), file=out, flush=True)


def print_for_person(moments: Iterable[Moment], out: TextIO) -> None:
    """A line for each change. On a terminal, a last line follows the signals as they come."""
    wipe = WIPE_LINE if out.isatty() else ""
    try:
        for moment, changed in _with_changes(moments):
            state = f"{moment.t:9.3f} s  {'PARKED' if moment.verdict.parked else 'LOCKED'}"
            if changed:
                print(f"{wipe}{state}  {moment.verdict.reason}  {_signals(moment)}".rstrip(), file=out)
            if wipe:
                status = f"{state}  {_signals(moment)}"[: shutil.get_terminal_size().columns - 1]
                print(f"{wipe}{status}\r", end="", file=out)
            out.flush()
    finally:
        print(wipe, end="", file=out)


def _signals(moment: Moment) -> str:
    said = [
        f"{name} {heard.value}, {heard.age * 1000:.0f} ms old" if heard else f"{name} not heard"
        for name, heard in moment.signals.items()
    ]
    return f"[{'; '.join(said)}]" if said else ""


def _with_changes(moments: Iterable[Moment]) -> Iterator[tuple[Moment, bool]]:
    last = None
    for moment in moments:
        yield moment, moment.differs_from(last)
        last = moment
