"""What a run has shown, and what it hasn't. Only results that passed count as showing anything."""

from collections.abc import Iterator, Sequence

from ...sources.contradictions import is_confirmed_by_names
from ...sources.profile import Profile
from ..encoding import lever_of
from ..results import CaseResult, ScenarioResult
from ..trace import Trace

NOT_CERTIFIED = "That this is a certified safety function. It is a convenience interlock."


def shown_by_scenarios(profile: Profile, results: Sequence[ScenarioResult]) -> Iterator[str]:
    passed = [result for result in results if result.passed]
    if locks := [lock for result in passed for lock in result.locks]:
        yield (
            f"With frames made from the profile, {_count(len(locks), 'lock')} interrupted a running game. "
            "Each time a move was refused, the table's pixels became the lock screen's, its sound "
            "stopped, and three phones and a browser table were told to hide the game, all within the limits."
        )
    if passed:
        yield f"The gate did what each step expected in {_count(len(passed), 'scenario')}."
    if _is_confirmed(profile):
        yield f"The values that count as parked for the {lever_of(profile).name} have names that say so."


def not_shown_by_scenarios(profile: Profile, on_bench: bool) -> Iterator[str]:
    yield (
        "That the profile fits a real car. The frames were made from the profile itself, so a wrong id, "
        "position or value passes too. Check it in the car with gate watch, or on recordings with gate check."
    )
    yield from _of_names(profile)
    if not on_bench:
        yield f"How a real {'dongle' if profile.polled else 'adapter or bus'} behaves: it was a pretend one."
    if profile.polled:
        yield "Anything between two requests, such as a brief shift out of Park and back."
    yield (
        "What a real panel, loudspeaker or phone does. The pixels were judged as they went to the video "
        "driver, the sound at the mixer, and the phones and the browser table by the messages that they got."
    )
    yield "The delays on another machine, or on this one under other load."
    yield NOT_CERTIFIED


def shown_by_cases(results: Sequence[CaseResult]) -> Iterator[str]:
    if passed := [result for result in results if result.passed]:
        seconds = sum(result.trace.end for result in passed if result.trace)
        yield (
            f"In {_count(len(passed), 'case')}, over {seconds:.1f} s of recording, every signal "
            "was heard, and the gate was open at the expected times and at no others, within the slack."
        )


def not_shown_by_cases(profiles: Sequence[Profile], results: Sequence[CaseResult]) -> Iterator[str]:
    yield "That the expected times are right: they are the suite's."
    yield from gaps_in_suite(profiles, results)
    yield "That a head unit hides the game when the gate locks. No head unit ran; gate test runs one."
    yield "Anything about models, years or conditions that these recordings don't hold."
    yield NOT_CERTIFIED


def gaps_in_suite(profiles: Sequence[Profile], results: Sequence[CaseResult]) -> Iterator[str]:
    """What it hasn't shown although it could, with more recordings or a better DBC."""
    for profile in profiles:
        traces = [each.trace for each in results if each.profile is profile and each.passed and each.trace]
        seen = {
            "a parked car": any(trace.open_spans() for trace in traces),
            "a car out of Park": any(_objects(trace, lever_of(profile).requirement.kind) for trace in traces),
            "a moving car": any(_objects(trace, "moving") for trace in traces),
        }
        if unseen := [what for what in seen if not seen[what]]:
            cars = " or ".join(unseen)
            yield f"What the gate does with {cars}, as {profile.name}: no case that passed has one."
        yield from _of_names(profile)
    for result in results:
        if result.cautions:
            yield f"What the gate does where the recording of {result.name!r} can't be read."


def _objects(trace: Trace, kind: str) -> bool:
    """Whether a signal that locks for this reason had a valid value that doesn't fit a parked car."""
    lanes = [lane for lane in trace.lanes if getattr(lane.signal.requirement, "kind", "moving") == kind]
    return any(each.is_valid and not each.fits for lane in lanes for each in lane.stretches)


def _of_names(profile: Profile) -> Iterator[str]:
    if not _is_confirmed(profile):
        lever = lever_of(profile).name
        yield f"That {profile.name} accepts the right values of the {lever}: not all are named as parked."


def _is_confirmed(profile: Profile) -> bool:
    return is_confirmed_by_names(lever_of(profile))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
