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
from ..display.console import Console
from ..display.lock_words import lock_words
from ..protocol.commands import AnswerClaim, CloseRoom
from ..protocol.replies import Reply
from ..protocol.views import HAND_OVERS, PublicView, everyone

# Seconds
LOOK_EVERY = 0.05
OPEN_DESERTED_AFTER = 300.0


class _ClaimQuestion:
    """Asks about one claim at a time, so that an answer can only go to the one that was printed."""

    def __init__(self, console: Console, language: Language) -> None:
        self._console, self._language = console, language
        self._player: int | None = None
        self._answer: Future[Reply] | None = None

    def ask(self) -> None:
        # The view comes before the reply, so a claim that outlasts the reply is a new one.
        answered = self._answer is not None and self._answer.done()
        view = self._console.look()
        claims = [] if view["lock"] else view["room"]["claims"]
        if self._player in claims and not answered:
            return
        self._player = self._answer = None
        for player in everyone(view["room"]):
            if player["id"] in claims:
                self._player = player["id"]
                question = say(self._language, "ask.claim", name=player["name"])
                tell(f"{question} {say(self._language, 'ask.claim.keys')}")
                return

    def answer(self, approve: bool) -> None:
        if (player := self._player) is not None:
            self._answer = self._console.send(AnswerClaim(player=player, approve=approve))


class _Door:
    """Opens a closed room whose people stay away, since with no screen there may be nobody else who can."""

    def __init__(self, console: Console, language: Language, clock: Clock) -> None:
        self._console, self._language, self._clock = console, language, clock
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
            self._console.send(CloseRoom(closed=False))


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def run_in_terminal(console: Console, language: Language, clock: Clock = now) -> None:
    typed, question, door = has_keyboard(), _ClaimQuestion(console, language), _Door(console, language, clock)
    if console.status.can_shift:
        tell("The parked signal is simulated." + " Type D or P, then Enter, to shift." * typed)
    if typed:
        if hasattr(signal, "SIGTTIN"):  # or reading keys would suspend a game that runs in the background
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        threading.Thread(target=_read_keys, args=(console, question), name="keys", daemon=True).start()
    url, told, last_event = None, "Parked.", 0
    while not console.stopping.is_set():
        console.changed.clear()
        view = console.look()
        if (state := _describe(view, language)) != told:
            tell(told := state)
        if not view["lock"] and console.status.url != url and (url := console.status.url):
            tell(qr_for_terminal(url, colored=sys.stderr.isatty()))
        last_event = _tell_hand_overs(view, language, after=last_event)
        if typed:
            question.ask()
        door.watch(view, typed=typed)
        console.shown(view)
        console.changed.wait(LOOK_EVERY)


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


def _read_keys(console: Console, question: _ClaimQuestion) -> None:
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        for line in keys:
            console.notice_person()
            if (key := line.strip().lower()) in (b"p", b"d"):
                console.shift(parked=key == b"p")
            elif key == b"o":
                console.send(CloseRoom(closed=False))
            elif key in (b"y", b"yes", b"n", b"no"):
                question.answer(approve=key.startswith(b"y"))
