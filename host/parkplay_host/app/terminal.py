"""The head unit without a display: the QR code in the terminal, and a few keys."""

import signal
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress

import click

from ..common.catalog import Language, say
from ..common.clock import Clock, now
from ..common.qr import qr_for_terminal
from ..display.room_link import RoomLink, lock_words
from ..protocol.commands import AnswerClaim, CloseRoom
from ..protocol.replies import Reply
from ..protocol.views import HAND_OVERS, PublicView, asked_for, everyone

# Seconds
LOOK_EVERY = 0.05
OPEN_DESERTED_AFTER = 300.0


class ClaimQuestion:
    """Asks about one claim at a time, so that an answer can only go to the one that was printed."""

    def __init__(self, room_link: RoomLink, language: Language) -> None:
        self._room_link, self._language = room_link, language
        self._player: int | None = None
        self._answer: Future[Reply] | None = None

    def ask(self) -> None:
        # The view comes before the reply, so a claim that outlasts the reply is a new one.
        answered = self._answer is not None and self._answer.done()
        view = self._room_link.look()
        claims = [] if view["lock"] else view["room"]["claims"]
        if self._player in claims and not answered:
            return
        self._player = self._answer = None
        if claims:
            self._player = claims[0]
            names = [player["name"] for player in asked_for(view["room"], claims[0])]
            question = say(self._language, "ask.claim", name=" & ".join(names), count=len(names))
            tell(f"{question} {say(self._language, 'ask.claim.keys')}")

    def answer(self, approve: bool) -> None:
        if (player := self._player) is not None:
            self._answer = self._room_link.send(AnswerClaim(player=player, approve=approve))


class _RoomOpener:
    """Opens a closed room whose people stay away, since with no screen there may be nobody else who can."""

    def __init__(self, room_link: RoomLink, language: Language, clock: Clock) -> None:
        self._room_link, self._language, self._clock = room_link, language, clock
        self._was_closed = False
        self._deserted_at = clock()

    def watch(self, view: PublicView, *, typed: bool) -> None:
        room = view["room"]
        if room["closed"] and not self._was_closed and typed:
            tell(say(self._language, "ask.open.keys"))
        self._was_closed = room["closed"]
        anyone_here = any(not (player["bot"] or player["away"]) for player in everyone(room))
        if anyone_here or view["lock"] or not room["closed"]:
            self._deserted_at = self._clock()
        elif self._clock() - self._deserted_at >= OPEN_DESERTED_AFTER:
            self._deserted_at = self._clock()
            self._room_link.send(CloseRoom(closed=False))


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def run_in_terminal(room_link: RoomLink, language: Language, clock: Clock = now) -> None:
    typed = has_keyboard()
    question, opener = ClaimQuestion(room_link, language), _RoomOpener(room_link, language, clock)
    if room_link.status.can_shift:
        tell("The parked signal is simulated." + " Type D or P, then Enter, to shift." * typed)
    if typed:
        if hasattr(signal, "SIGTTIN"):  # or reading keys would suspend a game that runs in the background
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        threading.Thread(target=_read_keys, args=(room_link, question), name="keys", daemon=True).start()
    url, told, last_event = None, "Parked.", 0
    while not room_link.stopping.is_set():
        room_link.changed.clear()
        view = room_link.look()
        if (state := _describe(view, language)) != told:
            tell(told := state)
        if not view["lock"] and room_link.status.url != url and (url := room_link.status.url):
            tell(qr_for_terminal(url, colored=sys.stderr.isatty()))
        last_event = _tell_hand_overs(view, language, after=last_event)
        if typed:
            question.ask()
        opener.watch(view, typed=typed)
        room_link.shown(view)
        room_link.changed.wait(LOOK_EVERY)


def _tell_hand_overs(view: PublicView, language: Language, after: int) -> int:
    """Returns the number of the last event."""
    names = {player["id"]: player["name"] for player in everyone(view["room"])}
    for event in view["events"]:
        if event["n"] > after and event["kind"] in HAND_OVERS and event["player"] in names:
            tell(say(language, f"event.{event['kind']}", name=names[event["player"]]))
    return view["events"][-1]["n"] if view["events"] else after


def _describe(view: PublicView, language: Language) -> str:
    if not view["lock"]:
        return f"Parked. {say(language, 'signal.off')}." if view["car_off"] else "Parked."
    title, reason = lock_words(view)
    hint = f" {say(language, 'lock.resting.keys')}" if view["lock"] == "resting" else ""
    return f"{say(language, title)}. {say(language, reason)}{hint}"


def tell(text: str) -> None:
    with suppress(OSError):  # a closed terminal must not end the game
        click.echo(text, err=True)  # one write, so that another thread's line can't land inside it


def _read_keys(room_link: RoomLink, question: ClaimQuestion) -> None:
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        for line in keys:
            room_link.notice_person()
            if (key := line.strip().lower()) in (b"p", b"d"):
                room_link.shift(parked=key == b"p")
            elif key == b"o":
                room_link.send(CloseRoom(closed=False))
            elif key in (b"y", b"yes", b"n", b"no"):
                question.answer(approve=key.startswith(b"y"))
