"""A dongle as the source: asks the car at the pace that the lock needs, and sets a lost dongle up again."""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence

from ...common.clock import Clock
from ...gate.gate import HOLD_SECONDS
from ...gate.policy import Finding
from ...gate.switched_off import RISE
from ...gate.verdict import Objection, Verdict
from ..profiles.signals import CanSignal, Question
from ..source import Source
from .answers import answers_for
from .asking import Asker
from .dongle import Dongle, DongleFault
from .ports import Port

# Seconds
WHILE_RESTING = 1.0  # between two readings of the voltage
LOOK_EVERY = 0.1
RETRY_AFTER = 0.5
STOP_TIMEOUT = 0.2

# Shares of the shortest timeout
LATE_SHARE = 0.6  # for one reply, so that a hung dongle is named before a signal counts as silent
QUICK_SHARE = 0.4  # for noticing a shift, so that there is time to ask again for a lost answer
USABLE_SHARE = 0.96  # for the same, or else readings would expire before the next ones came

TIMES_KEPT = 3  # of each question: the first two may be spent on trying a shortcut
# One a second. Switching on lifts a battery from about 12.5 to about 14 V. One that recovers from a load
# creeps up by less than RISE in a minute.
VOLTAGES_KEPT = 60

RESTING: Objection = ("resting", "nobody is playing, so the car is no longer asked")

_REMEDIES = {
    "adapter": "Check that the dongle is plugged in or paired, that no other program or phone is using it, "
    "and that this user may open it (for a serial port on Linux, the dialout group).",
    "hung": "Check that this is the dongle's port, and that the dongle has power from the OBD socket. Some "
    "fall asleep, and wake only when they are plugged in again.",
    "slow": "Use another dongle. USB ones are the quickest.",
    "unsupported": "Many cheap copies of the ELM327 lack commands. Use another dongle.",
}


class LiveDongle(Source):
    kind = "can"
    simulated = False

    def __init__(
        self, signals: Sequence[CanSignal], port: Port, clock: Clock, stay: float = 0, idle_after: float = 0
    ) -> None:
        super().__init__()
        self._answers = answers_for(signals, stay)
        self.needs_switching_off = self._answers.needs_switching_off
        self._gate = self._answers.gate
        self._rest = _Rest(idle_after, clock)
        self._pace = _Pace(signals)
        self._port, self._clock = port, clock
        self._late_at = math.inf  # when the dongle, or this thread, counts as hung
        self._remedy: str | None = None
        self._was_answered: dict[Question, bool] = {}  # when it was last asked
        self._holds_reply: Callable[[], bool] = lambda: False
        self._thread = threading.Thread(target=self._keep_asking, name="signal", daemon=True)
        self._stopping = threading.Event()

    def verdict(self) -> Verdict:
        if self._stopping.is_set():
            return Verdict("adapter", "the dongle was closed")
        self._lock_if_late()
        too_slow = self._pace.objection
        return Verdict(*too_slow) if too_slow else self._gate.verdict(self._clock())

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(STOP_TIMEOUT)

    def notice_person(self) -> None:
        self._rest.wake()

    def findings(self) -> dict[str, Finding | None]:
        latest = self._gate.latest()
        return {signal.name: latest.get(signal.name) for signal in self._answers.signals}

    def advice(self) -> str | None:
        return _REMEDIES["slow"] if self._pace.objection else self._remedy or self._answers.advice()

    def _backlog(self) -> Callable[[], bool]:
        return self._holds_reply

    def _keep_asking(self) -> None:
        while not self._stopping.is_set():
            try:
                with Dongle(self._port, self._clock, self._before_command) as dongle:
                    self._pace.begin(dongle.command_seconds)
                    self._use(dongle, Asker(dongle, self._answers.signals, self._clock))
            except DongleFault as fault:
                self._late_at = math.inf
                self._pace.begin(0.0)
                self._remedy = _REMEDIES.get(fault.objection[0])
                self._gate.fail(fault.objection, until=math.inf)
                self.opened.set()
                self.hint_if_changed()
                self._stopping.wait(RETRY_AFTER)

    def _use(self, dongle: Dongle, asker: Asker) -> None:
        self._remedy, self._late_at = None, self._clock() + self._pace.late_after
        self._holds_reply = dongle.holds_reply
        self._was_answered.clear()
        while True:  # until a command raises, as the next one does once the source is stopped
            self._watch_voltage_while_resting(dongle)
            self._gate.recover()
            while not self._rest.due:
                began = self._clock()
                self._ask_all(dongle, asker)
                dongle.reply_is_dealt_with()
                if self._pace.is_known or not any(self._was_answered.values()):
                    self.opened.set()
                if self._answers.must_follow_the_drive(self._clock()):
                    self._rest.wake()
                self._wait(began + self._answers.pause(self._clock()), resting=False)

    def _watch_voltage_while_resting(self, dongle: Dongle) -> None:
        while self._rest.due:
            began = self._clock()
            self._gate.fail(RESTING, until=math.inf)
            self.opened.set()
            self.hint_if_changed()
            self._rest.note_voltage(dongle.voltage())
            dongle.reply_is_dealt_with()
            self._wait(began + WHILE_RESTING, resting=True)

    def _ask_all(self, dongle: Dongle, asker: Asker) -> None:
        for question in self._answers.questions:
            was_answered = self._was_answered.get(question)
            self._ask(asker, question)
            if was_answered and not self._was_answered[question]:  # single answers get lost
                self._ask(asker, question)
            if self._answers.needs_voltage_after(question):
                self._answers.hear_voltage(dongle.voltage(), self._clock())
                self.hint_if_changed()

    def _ask(self, asker: Asker, question: Question) -> None:
        began = self._clock()
        asked_at, reply = asker.ask(question)
        now = self._clock()
        self._was_answered[question] = reply.is_whole
        is_late = self._lock_if_late()
        if reply.answers:
            self._pace.note(question, now - began, now - asked_at)
        self._gate.is_patient = self._pace.is_slow
        self._answers.hear(
            question, reply._replace(trouble="a late answer") if is_late else reply, asked_at, now
        )
        if too_slow := self._pace.objection:
            self._gate.fail(too_slow, until=now)
        self.hint_if_changed()

    def _wait(self, until: float, *, resting: bool) -> None:
        """Ends early when it is time to rest, or to wake."""
        self._expect(until)
        while (left := until - self._clock()) > 0 and self._rest.due == resting:
            if self._stopping.wait(min(left, LOOK_EVERY)):
                return

    def _before_command(self) -> None:
        if self._stopping.is_set():
            raise DongleFault("adapter", "the dongle was closed")
        if self._late_at < math.inf:  # setting up takes longer, and the gate is locked meanwhile
            self._expect(self._clock())

    def _expect(self, at: float) -> None:
        """Notes when the next step is due. A late step locks even if no verdict was asked for meanwhile."""
        self._lock_if_late()
        self._late_at = max(at, self._clock()) + self._pace.late_after

    def _lock_if_late(self) -> bool:
        """Safe on any thread."""
        now = self._clock()
        if late := now > self._late_at:
            self._gate.fail(("hung", "the dongle has stopped answering in time"), until=now + HOLD_SECONDS)
        return late


class _Pace:
    """How soon the dongle can notice a shift, as measured. Its attributes are safe to read on any thread.

    At worst the lever moves just after the gear was asked for. That takes a whole round, and one more answer.
    """

    def __init__(self, signals: Sequence[CanSignal]) -> None:
        self._questions = {signal.question for signal in signals}
        self._timeout = min(signal.requirement.timeout for signal in signals)
        self._longest = min(signal.requirement.timeout + signal.requirement.patience for signal in signals)
        self.begin(0.0)

    def begin(self, command_seconds: float) -> None:
        """Until answers have been timed, each is taken to be as quick as the quickest command."""
        # For each question, the seconds with its settings, and those for the answer alone.
        guess = [(command_seconds, command_seconds)]
        self._times = {question: deque(guess, TIMES_KEPT) for question in self._questions}
        self._timed = 0
        self._judge()

    def note(self, question: Question, in_all: float, answering: float) -> None:
        self._times[question].append((in_all, answering))
        self._timed += 1
        self._judge()

    def _judge(self) -> None:
        """One stall of this machine may make the gate patient for a while, but it condemns no dongle."""
        at_best, at_worst = (
            self._notice([pick(each) for each in self._times.values()]) for pick in (min, max)
        )
        self.is_slow = at_worst > QUICK_SHARE * self._timeout
        self.late_after = LATE_SHARE * (self._longest if self.is_slow else self._timeout)
        objection: Objection | None = None
        if at_best > (limit := USABLE_SHARE * self._longest):
            answering = max(min(each)[1] for each in self._times.values())
            objection = (
                "slow",
                f"this dongle is too slow for this car: it takes {answering * 1000:.0f} ms over an answer, "
                f"and so {at_best:.2f} s to notice a shift, where {limit:.2f} s is the most",
            )
        self.objection = objection
        self.is_known = bool(objection) or self._timed >= TIMES_KEPT * len(self._questions)

    @staticmethod
    def _notice(times: list[tuple[float, float]]) -> float:
        return sum(in_all for in_all, _ in times) + max(answering for _, answering in times)


class _Rest:
    """When to leave the car alone. Being asked keeps it awake, drains its battery and may set off its alarm.

    `idle_after` is in seconds, and 0 means never.
    """

    def __init__(self, idle_after: float, clock: Clock) -> None:
        self._idle_after, self._clock = idle_after, clock
        self._woken_at = clock()
        self._voltages: deque[float] = deque(maxlen=VOLTAGES_KEPT)

    @property
    def due(self) -> bool:
        return 0 < self._idle_after <= self._clock() - self._woken_at

    def wake(self) -> None:
        """Safe on any thread."""
        self._woken_at = self._clock()
        self._voltages = deque(maxlen=VOLTAGES_KEPT)

    def note_voltage(self, volts: float | None) -> None:
        """The readings outlast a lost connection, as a dongle may restart when the engine cranks."""
        if volts is not None:
            (voltages := self._voltages).append(volts)
            if round(volts - min(voltages), 2) >= RISE:
                self.wake()
