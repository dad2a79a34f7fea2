"""Running one recording through the gate at full speed, and holding the result against its case."""

import math
from collections import deque
from collections.abc import Callable

from ...common.clock import now
from ...common.errors import BadInput
from ...gate.verdict import Verdict
from ...sources.can.frame import CanFrame
from ...sources.can.playback import Playback
from ...sources.can.recording import Break
from ...sources.fit import suggest_vehicle
from .. import limits
from ..results import CaseResult, Difference
from ..trace import GateChange, Trace
from .file import Case
from .spans import differences

MOST_DIFFERENCES = 20  # that are shown with their frames
TELL_EVERY = 10.0  # seconds of the recording


def check_case(case: Case, on_progress: Callable[[float], None] = lambda seconds: None) -> CaseResult:
    began = now()
    result = CaseResult(case.name, profile=case.profile, recording=str(case.recording.path), slack=case.slack)
    run = _Run(case)
    try:
        run.play(on_progress)
    except BadInput as error:  # the other cases are still worth their results
        result.failure = f"the recording can't be read to its end: {error}"
    end = run.trace.end
    result.trace, result.took = run.trace, now() - began
    result.expected = [(start, max(start, end) if stop == math.inf else stop) for start, stop in case.parked]
    if run.breaks:
        result.cautions.append(
            f"Places in it that can't be read, each of which locked the gate: {run.breaks}."
        )
    if cause := case.recording.cut_off:
        result.failure = f"the recording breaks off at {end:.3f} s, so the rest was not checked: {cause}"
    if not result.failure:
        _judge(result, run)
    return result


def _judge(result: CaseResult, run: "_Run") -> None:
    if advice := run.playback.advice():  # "never" would hold for any such recording, and so prove nothing
        result.failure = f"the profile's signals are not all in this recording. {advice}"
        return
    if (end := run.trace.end) < limits.HOLD:
        result.failure = f"it spans {end:.3f} s, so the gate could not have opened, whatever it says"
        return
    spans = differences(run.trace.open_spans(), result.expected, result.slack)
    result.differences = [Difference(end, run.state_at(start)) for start, end in spans[:MOST_DIFFERENCES]]
    result.more_differences = len(spans[MOST_DIFFERENCES:])
    if spans:
        result.failure = f"{result.differences[0]}" + (f" (and {len(spans) - 1} more)" if spans[1:] else "")


class _Run:
    """A difference can begin where the gate changes, or where it should have. Frames are kept for both."""

    def __init__(self, case: Case) -> None:
        self.playback = Playback(case.profile.signals, case.recording, now, case.stay_minutes * 60)
        self.playback.suggest, self.playback.on_entry = suggest_vehicle, self._take
        self.trace = Trace(case.profile.signals)
        self.breaks = 0
        self._edges = deque(edge for span in case.parked for edge in span)
        self._at_edges: dict[float, GateChange] = {}
        self._verdict = Verdict("starting", "")

    def play(self, on_progress: Callable[[float], None]) -> None:
        told_at = 0.0
        for at, verdict in self.playback.fast_forward():
            self._pass_edges(before=at)
            self._verdict = verdict
            self.trace.note(at, verdict)
            if at >= told_at + TELL_EVERY:
                on_progress(told_at := at)

    def state_at(self, at: float) -> GateChange:
        states = self._at_edges | {change.at: change for change in self.trace.changes}
        ended = Verdict("ended", f"the recording ends at {self.trace.end:.3f} s")
        return states.get(at) or GateChange(at, ended, [])

    def _take(self, entry: CanFrame | Break) -> None:
        if isinstance(entry, Break):
            self.breaks += 1
        else:
            self._pass_edges(before=entry.at)
            self.trace.hear(entry)

    def _pass_edges(self, before: float) -> None:
        while self._edges and self._edges[0] < before:
            edge = self._edges.popleft()
            self._at_edges[edge] = GateChange(edge, self._verdict, self.trace.deciding_frames(edge))
