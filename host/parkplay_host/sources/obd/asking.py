"""Asking one car its questions through a dongle, with as few commands as that dongle allows."""

from collections import Counter
from collections.abc import Sequence

from ...common.clock import Clock
from ..profiles.signals import CanSignal, Question
from .dongle import SETTINGS_LOST, Dongle, DongleFault
from .elm327 import (
    DEFAULTS,
    DongleReply,
    addressing_for,
    by_question,
    filter_for_all,
    fits_one_frame,
    has_own_priority,
    lacks_ids,
    read_reply,
)

MOST_FRAMES = 15  # that a request can announce, with its one digit
SLOW_COMMAND = 0.15  # seconds. From here on, every command that can be saved must be


class _Shortcut:
    """A way to save time. Some clones accept it, and then hear nothing, so it is on trial until it works."""

    def __init__(self, is_usable: bool = True) -> None:
        self.is_usable = is_usable
        self._worked_for: set[Question] = set()
        self._failures: Counter[Question] = Counter()

    def is_on_trial(self, question: Question) -> bool:
        return self.is_usable and question not in self._worked_for

    def note(self, question: Question, *, worked: bool) -> None:
        if worked:
            self._worked_for.add(question)
        elif self.is_on_trial(question):
            self._failures[question] += 1
            self.is_usable = self._failures[question] < 2  # once may be a lost answer


class Asker:
    """Making one sends every setting that the signals will need, so that a clone that lacks one is found now.

    That and `ask` may raise DongleFault.
    """

    def __init__(self, dongle: Dongle, signals: Sequence[CanSignal], clock: Clock) -> None:
        self._dongle, self._clock = dongle, clock
        questions = by_question(signals)
        # The forms in which each question may be asked, the next one first
        self._forms = {question: [*filter(None, (question, question.otherwise))] for question in questions}
        lengths = {
            form: max(signal.field.frame_length for signal in carried)
            for question, carried in questions.items()
            for form in self._forms[question]
        }
        self._hand_made = self._chooses_hand_made(lengths)
        if header := next((form.header for form in lengths if has_own_priority(form)), None):
            has_priority = dongle.tries("priority", f"CP{header[:2]}")
            dongle.long_headers = not has_priority and dongle.tries("header", f"SH{header}")
        self._addressing = {
            form: addressing_for(form, length, hand_made=self._hand_made, long_header=dongle.long_headers)
            for form, length in lengths.items()
        }
        self._frames: dict[Question, int] = {}  # in each one's last reply, if that was whole
        self._filter_for_all = filter_for_all(lengths) or ""
        self._one_filter, self._counting = _Shortcut(bool(self._filter_for_all)), _Shortcut()
        for question in reversed(questions):
            self._address(question)

    def ask(self, question: Question) -> tuple[float, DongleReply]:
        """When the request was sent, and what came of it.

        A question that has another form is asked in each by turns, until the car answers one.
        """
        forms = self._forms[question]
        asked_at, reply = self._ask(forms[0])
        if any(map(question.has_length_of, reply.answers)):
            del forms[1:]
            for others in self._forms.values():  # a car keeps to one width of ids
                others[:] = [form for form in others if form.extended == forms[0].extended] or others
        else:
            forms.reverse()
        return asked_at, reply

    def _ask(self, question: Question) -> tuple[float, DongleReply]:
        """Shortcuts are tried one at a time, right after a whole answer, so that a miss is their own."""
        frames = self._frames.pop(question, 0)
        filter_on_trial = self._one_filter.is_on_trial(question)
        one_filter = self._one_filter.is_usable and (frames > 0 or not filter_on_trial)
        if one_filter and not self._dongle.tries("filter", self._filter_for_all):
            one_filter = self._one_filter.is_usable = False
        counted = self._counting.is_usable and 0 < frames <= MOST_FRAMES and not filter_on_trial
        self._address(question, one_filter=one_filter)
        request = question.request
        if self._hand_made and question.address:
            request = f"{question.address}{len(request) // 2:02X}{request}"
        asked_at = self._clock()
        # With a count, the dongle needn't wait for more frames.
        lines = self._dongle.command(f"{request}{frames:X}" if counted else request)
        if counted and lines == ["?"]:
            self._counting.is_usable = False
            return self._ask(question)
        reply = read_reply(question, lines)
        for shortcut, is_taken in ((self._one_filter, one_filter), (self._counting, counted)):
            if is_taken:
                shortcut.note(question, worked=reply.is_whole)
        if reply.is_whole and "X" not in question.answer:  # any number of units may answer that one
            self._frames[question] = len(lines)
        # A dongle may restart with no banner. It then shows no ids, or asks the wrong unit.
        if not reply.answers:
            if lacks_ids(question, lines):
                raise DongleFault("restarted", SETTINGS_LOST)
            self._dongle.doubt_settings()
        return asked_at, reply

    def _chooses_hand_made(self, lengths: dict[Question, int]) -> bool:
        """Whether an extended address goes into each request. That saves a command, but ATCEA is safer.

        A dongle that has just restarted would take the address for the service.
        """
        dongle, address = self._dongle, next((form.address for form in lengths if form.address), None)
        if not address:
            return False
        are_short = all(fits_one_frame(form, length) for form, length in lengths.items())
        hurries = are_short and dongle.command_seconds > SLOW_COMMAND
        for hand_made in (hurries, not hurries):
            if dongle.tries("framing", "CAF0") if hand_made else dongle.tries("address", f"CEA{address}"):
                return hand_made
        raise dongle.lack("both ATCEA and ATCAF0, one of which")

    def _address(self, question: Question, *, one_filter: bool = False) -> None:
        """Sends the settings that differ, and undoes those that were made for another unit."""
        wanted = dict(self._addressing[question])
        if one_filter:
            wanted["filter"] = self._filter_for_all
        elif "filter" in self._dongle.settings:  # not every dongle can take a filter off again
            wanted["filter"] = f"CRA{question.answer}"
        for name in self._dongle.settings.keys() & DEFAULTS.keys():
            wanted.setdefault(name, DEFAULTS[name])
        for name, commands in wanted.items():
            self._dongle.require(name, commands)
