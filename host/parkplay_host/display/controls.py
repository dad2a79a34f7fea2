"""What a press on the head unit can do, and the state that it leaves: open menus, the focus, a message."""

from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Literal

from ..protocol.commands import AnyCommand, ClearTally, EndMatch, Finish, Pause, Rematch, Remove, Resume
from ..protocol.replies import Reply
from ..protocol.views import PublicView, everyone
from .room_link import RoomLink
from .speaker import Speaker

_REFUSAL_SECONDS, _VOLUME_SECONDS = 4, 1.5  # for which each message is shown
ERASE = "\b"
_LONGEST_TYPED = 64

PageName = Literal[
    "menu", "players", "length", "rules", "options", "tally", "code", "end_match", "new_match", "clear_tally",
    "remove", "settings", "language", "sound_card", "wifi", "little",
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
class Skip:
    """What is being staged comes to its end at once."""


@dataclass(frozen=True)
class Mute:
    pass


@dataclass(frozen=True)
class Volume:
    change: int


@dataclass(frozen=True)
class Change:
    """One of the head unit's settings."""

    key: Literal["language", "reduced_motion", "daylight", "sound_card", "wifi"]
    value: object


@dataclass(frozen=True)
class WifiDraft:
    """The Wi-Fi form as it stands. As an action, it shows the form so."""

    name: str = ""
    password: str = field(default="", repr=False)
    at_password: bool = False
    layer: str = "abc"  # of the keyboard on the screen

    def after(self, typed: str) -> "WifiDraft":
        text = self.password if self.at_password else self.name
        text = (
            text[:-1] if typed == ERASE else (text + "".join(filter(str.isprintable, typed)))[:_LONGEST_TYPED]
        )
        return replace(self, password=text) if self.at_password else replace(self, name=text)


@dataclass(frozen=True)
class Type:
    text: str  # or ERASE


@dataclass(frozen=True)
class SetUp:
    """Leaves the game for setup."""


@dataclass(frozen=True)
class Answer:
    """To one of setup's cards."""

    card: int  # its number
    value: object


# All but a command concern the head unit alone, so no phone can ask for them.
Action = AnyCommand | Open | Back | Skip | Mute | Volume | Change | WifiDraft | Type | SetUp | Answer


class Controls:
    def __init__(self, speaker: Speaker | None = None) -> None:
        self.speaker = speaker or Speaker(0, muted=True)
        self.pages: list[Open] = []  # the last is on top
        self.focus: int | None = None  # among the scene's targets, once the keyboard is used
        self.message: str | None = None  # a catalog key
        self.wifi = WifiDraft()
        self.saving: Future[None] | None = None  # a changed setting
        self._message_until = 0.0
        self._replies: list[Future[Reply]] = []
        self._phase = ""

    @property
    def top_page(self) -> PageName | None:
        return self.pages[-1].page if self.pages else None

    def do(self, action: Action, room_link: RoomLink, now: float) -> None:
        self.message = None
        match action:
            case Open():
                if action.page == "sound_card":
                    self.speaker.look_for_cards()
                if self.top_page != action.page:
                    self.focus = None
                self.pages = [page for page in self.pages if page.page != action.page] + [action]
            case Back() | Change("wifi"):
                self.pages, self.focus = self.pages[:-1], None
            case WifiDraft():
                self.wifi = action
                self.do(Open("wifi"), room_link, now)
            case Type():
                self.wifi = self.wifi.after(action.text)
            case SetUp():
                room_link.leave_for_setup()
            case Change() | Answer() | Skip():
                pass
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
        if self.saving and self.saving.done():
            if self.saving.exception():
                self.message, self._message_until = "menu.not_saved", now + _REFUSAL_SECONDS
            self.saving = None
        if now >= self._message_until:
            self.message = None
        return self.message != before

    def _tell_of_sound(self, now: float) -> None:
        if self.top_page != "menu":  # which shows it already
            self.message = "sound.muted" if self.speaker.muted else "sound.volume"
            self._message_until = now + _VOLUME_SECONDS
