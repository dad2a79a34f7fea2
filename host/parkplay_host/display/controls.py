"""What a press on the head unit can do, and the state that it leaves: open menus, the focus, a message."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal

from ..protocol.commands import AnyCommand, ClearTally, EndMatch, Finish, Pause, Rematch, Remove, Resume
from ..protocol.replies import Reply
from ..protocol.views import PublicView, everyone
from .room_link import RoomLink
from .speaker import Speaker

_REFUSAL_SECONDS, _VOLUME_SECONDS = 4, 1.5  # for which each message is shown

PageName = Literal[
    "menu", "players", "length", "rules", "options", "tally", "code", "end_match", "new_match", "clear_tally",
    "remove",
]  # fmt: skip


@dataclass(frozen=True)
class Open:
    page: PageName
    player: int | None = None  # whom the page is about
    sheet: int = 0  # of a list too long for the screen


@dataclass(frozen=True)
class Back:
    pass


@dataclass(frozen=True)
class Mute:
    pass


@dataclass(frozen=True)
class Volume:
    change: int


Action = AnyCommand | Open | Back | Mute | Volume  # all but a command concern the screen alone


class Controls:
    def __init__(self, speaker: Speaker | None = None) -> None:
        self.speaker = speaker or Speaker(0, muted=True)
        self.pages: list[Open] = []  # the last is on top
        self.focus: int | None = None  # among the scene's targets, once the keyboard is used
        self.message: str | None = None  # a catalog key
        self._message_until = 0.0
        self._replies: list[Future[Reply]] = []
        self._phase = ""

    def do(self, action: Action, room_link: RoomLink, now: float) -> None:
        self.message = None
        match action:
            case Open():
                if not self.pages or self.pages[-1].page != action.page:
                    self.focus = None
                self.pages = [page for page in self.pages if page.page != action.page] + [action]
            case Back():
                self.pages, self.focus = self.pages[:-1], None
            case Mute():
                self.speaker.toggle()
                self._tell_of_sound(now)
            case Volume():
                self.speaker.change_volume(action.change)
                self._tell_of_sound(now)
            case _:
                reply = room_link.send(action)
                reply.add_done_callback(lambda _: room_link.changed.set())
                self._replies = [*self._replies[-7:], reply]
                if isinstance(action, Pause | Resume | Finish | EndMatch | Rematch | ClearTally):
                    self.pages, self.focus = [], None
                elif isinstance(action, Remove):
                    self.pages = [page for page in self.pages if page.page != "remove"]

    def observe(self, view: PublicView) -> None:
        """A lock closes every menu. So does a new match, which they would hide."""
        if view["phase"] != self._phase:
            if view["lock"] or self._phase == "lobby":
                self.pages, self.message, self._replies = [], None, []
            self._phase, self.focus = view["phase"], None
        if view["paused"] != "restarted":  # someone has resumed the saved match, or begun a new one
            self.pages = [page for page in self.pages if page.page != "new_match"]
        if view["phase"] not in ("playing", "round_over"):
            self.pages = [page for page in self.pages if page.page != "end_match"]
        present = [None, *(player["id"] for player in everyone(view["room"]))]
        self.pages = [page for page in self.pages if page.player in present]

    def advance(self, now: float) -> bool:
        """True if the message has changed."""
        before = self.message
        for reply in [reply for reply in self._replies if reply.done()]:
            self._replies.remove(reply)
            if not reply.cancelled() and (reason := reply.result().get("reason")):
                self.message, self._message_until = f"refusal.{reason}", now + _REFUSAL_SECONDS
        if now >= self._message_until:
            self.message = None
        return self.message != before

    def _tell_of_sound(self, now: float) -> None:
        if not self.pages or self.pages[-1].page != "menu":  # which shows it already
            self.message = "sound.muted" if self.speaker.muted else "sound.volume"
            self._message_until = now + _VOLUME_SECONDS
