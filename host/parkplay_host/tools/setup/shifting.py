"""The third step: the owner moves the lever, and the gate must follow."""

import time
from collections.abc import Callable

from ...common.clock import now
from ...gate.gate import HOLD_SECONDS
from ...sources.source import Source
from ..talk import tell, wait_for_enter

# Seconds
CONNECT_WITHIN = 15.0
FOLLOW_WITHIN = 6.0  # the slowest polling, a hold, and some to spare
STEADY_FOR = HOLD_SECONDS + 0.5  # long enough for a gate that is going to open
LOOK_EVERY = 0.02

LETTERS = ("P", "R", "N", "D")


def gate_follows(source: Source) -> bool:
    """Starts and stops the source. Says what it saw."""
    source.start()
    try:
        source.opened.wait(CONNECT_WITHIN)
        if "gear" in source.findings():
            tell("Keep your foot on the brake throughout. The car must not move.")
            steps = [(f"Shift to {letter}", letter) for letter in (*LETTERS, "P")]
            return _go_through(source, "gear", steps, "Shift back to P.")
        tell("Keep your foot on the footbrake throughout. The car must not move.")
        applied, released = ("Apply the parking brake", "P"), ("Release the parking brake", "released")
        return _go_through(source, "parking brake", [applied, released, applied], "Apply the parking brake.")
    finally:
        source.stop()


def _go_through(source: Source, lever: str, steps: list[tuple[str, str]], afterwards: str) -> bool:
    for instruction, position in steps:
        wait_for_enter(instruction)
        began = now()
        if problem := _settles(lambda: _problem(source, lever, position, began)):  # noqa: B023 (called at once)
            tell(f"The lock doesn't follow: {problem}", "red")
            if position != "P":
                tell(afterwards, "yellow")
            return False
        tell(
            "  Parked: the game could be played." if position == "P" else "  Locked, as it should be.",
            "green",
        )
    return True


def _problem(source: Source, lever: str, position: str, since: float) -> str | None:
    """What is wrong just now, if anything. A lock counts only if it is the lever that causes it."""
    verdict, finding = source.verdict(), source.findings()[lever]
    if position == "P" and not verdict.parked:
        return f"it stays locked, since {verdict.reason.removesuffix('?')}. {source.advice() or ''}"
    if finding is None or finding.at < since:
        return f"the car has stopped telling its {lever}."
    if position == "P":
        return None
    if not finding.objection:
        return "the car still reads as parked, so the game could be played."
    if verdict.lock not in ("gear", "brake") or finding.off:
        return f"it locks for another reason: {verdict.reason}."
    if lever == "gear" and finding.shown in LETTERS and finding.shown != position:
        return f"the gear reads {finding.shown}, not {position}."
    return None


def _settles(problem: Callable[[], str | None]) -> str | None:
    """None once nothing has been wrong for a while. Otherwise, the last thing that was."""
    right_since = began = now()
    while now() - right_since < STEADY_FOR:
        if found := problem():
            right_since = now()
            if right_since - began > FOLLOW_WITHIN:
                return found
        time.sleep(LOOK_EVERY)
    return None
