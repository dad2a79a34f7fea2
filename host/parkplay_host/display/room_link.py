"""The head unit as its own screen sees it. Everything here is safe on the display's thread."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Literal, NamedTuple

from ..gate.verdict import Verdict
from ..protocol.commands import AnyCommand
from ..protocol.replies import Reply
from ..protocol.views import PublicView
from ..settings import Settings
from ..sources.source import Source

GIVE_WAY = 0.004  # seconds at most for each command, so that a hung room can't hold up the lock screen

# The disk can't be written; a damaged store was set aside; the same, and moves may have gone with it
StorageNotice = Literal["not_saving", "recovered", "moves_lost"]


class Status(NamedTuple):
    """What the screen shows beside the game."""

    url: str | None = None  # what the QR code holds; None until the port is open, or with no network
    no_network: bool = False
    lonely: bool = False  # no phone has connected for a while: time for the hint about mobile data
    notices: tuple[StorageNotice, ...] = ()
    can_shift: bool = False  # the keys P and D move a simulated lever
    watch_only: bool = False  # this screen is a browser's, where nothing can be pressed


class RoomLink:
    """Carries views from the room's thread to the screen's, and commands back."""

    def __init__(
        self,
        source: Source,
        view: PublicView,
        verdict: Verdict,
        send: Callable[[AnyCommand], Future[Reply]],
        reset: Callable[[], None],
    ) -> None:
        self.status = Status(can_shift=source.can_shift)
        self.changed = threading.Event()  # there may be something new to draw; the screen clears it
        self.stopping = threading.Event()  # set by whoever wants the head unit to end
        self.wants_setup = False  # and not to end altogether
        self.settings = Settings()  # as the menu has changed them
        self.send = send  # a command with the host's powers
        self.reset = reset  # the staff's key in a kiosk
        self.on_frame: Callable[[PublicView], None] = lambda view: None
        self._source = source
        self._phones_served = threading.Event()
        self._phones_served.set()
        self._give_way_until = 0.0
        self._latest = (view, verdict)

    def show(self, view: PublicView, verdict: Verdict) -> None:
        self._latest = (view, verdict)
        self.changed.set()

    @contextmanager
    def phones_first(self) -> Iterator[None]:
        """For the room's thread, while it sends views to the phones. Meanwhile `give_way` blocks."""
        self._give_way_until = time.monotonic() + GIVE_WAY
        self._phones_served.clear()
        try:
            yield
        finally:
            self._phones_served.set()

    def give_way(self) -> None:
        """The screen calls this often while it draws, and waits in it while phones are being served.

        Python runs one thread at a time, so drawing meanwhile would double a phone's wait.
        """
        if not self._phones_served.is_set():
            self._phones_served.wait(self._give_way_until - time.monotonic())

    def look(self) -> PublicView:
        """What to draw now. It asks the gate itself, so that even a hung room leaves no table in sight."""
        view, then = self._latest
        verdict = self._source.verdict()
        lock = verdict.lock or (None if verdict.since == then.since else "settling")
        if lock is None or lock == view["lock"]:
            return view
        return {
            **view,
            "phase": "locked",
            "lock": lock,
            "car_off": verdict.car_off and not verdict.parked,
            "paused": None,
            "table": None,
            "events": [],
        }

    def shown(self, view: PublicView) -> None:
        """The screen calls this on every pass of its loop, with the view that is on the panel."""
        self.on_frame(view)

    def shift(self, parked: bool) -> None:
        """Does nothing unless `status.can_shift`."""
        self._source.shift(parked)

    def notice_person(self) -> None:
        """A touch or a key, whether or not it does anything else."""
        self._source.notice_person()

    def leave_for_setup(self) -> None:
        self.wants_setup = True
        self.quit()

    def quit(self) -> None:
        self.stopping.set()
        self.changed.set()


class LockWords(NamedTuple):
    """How a lock is put to people, on the panel and in a terminal: keys in the catalogs."""

    title: str
    reason: str


def lock_words(view: PublicView) -> LockWords:
    """A family that has parked shouldn't be told to park, so some causes have titles of their own."""
    cause = "off" if view["car_off"] else view["lock"]
    has_title = cause in ("off", "resting", "running", "unproven")
    return LockWords(f"lock.{cause}.title" if has_title else "lock.title", f"lock.{cause}")
