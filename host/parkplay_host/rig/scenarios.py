"""Which scenarios to run: the built-in ones for a profile, or those of an engineer's files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from parkplay_engine.for_host import suggest

from ..common.errors import BadInput
from ..gate.policy import STANDSTILL_KMH
from ..gate.verdict import LockKind
from ..sources.profiles.profile import Profile
from ..sources.profiles.signals import CanSignal, PositionSignal, SpeedSignal
from .encoding import driving, invalid_values, other_positions, speed_value, values_beside_rest
from .scenario_steps import (
    CannotRun,
    OtherKind,
    Step,
    StepMaker,
    WrittenScenario,
    WrittenStep,
    read_scenarios,
    where_in_file,
)

START_FROZEN, START_IN_DRIVE = "start behind a frozen gateway", "start in Drive"
START_SILENT = "silence from the start"


class Scenario(NamedTuple):
    name: str
    written: WrittenScenario | None = None  # None for the starts, which no steps can express
    steps: Sequence[tuple[str, Step]] = ()  # each as it was written, and as it is carried out


@dataclass
class Selection:
    """The scenarios to run, and those that aren't run, for the report."""

    is_built_in: bool
    on_bench: bool
    scenarios: list[Scenario] = field(default_factory=list)
    left_out: int = 0  # by --only
    cannot_run: dict[str, str] = field(default_factory=dict)  # built-in ones by their names, with the cause


def built_in_file(profile: Profile) -> Path:
    name = "scenarios-switched-off.toml" if profile.only_when_off else "scenarios.toml"
    return Path(str(files("parkplay_assets") / name))


def choose_scenarios(
    profile: Profile, only: Sequence[str] = (), paths: Sequence[Path] = (), *, on_bench: bool = False
) -> Selection:
    driving(profile)  # refuses a profile that the rest couldn't test
    maker, selection = StepMaker(profile, on_bench), Selection(not paths, on_bench)
    if paths:
        selection.scenarios = _from_files(profile, maker, paths)
    else:
        _add_built_in(profile, maker, selection)
    names = [scenario.name for scenario in selection.scenarios]
    for text in only:
        if not any(text.lower() in name.lower() for name in names):
            why = next(
                (why for name, why in selection.cannot_run.items() if text.lower() in name.lower()), None
            )
            raise BadInput(f"--only: no scenario's name holds {text!r}; {why or suggest(text, names)}")
    wanted = [text.lower() for text in only] or [""]
    selection.scenarios = [
        each for each in selection.scenarios if any(text in each.name.lower() for text in wanted)
    ]
    selection.left_out = len(names) - len(selection.scenarios)
    return selection


def _add_built_in(profile: Profile, maker: StepMaker, selection: Selection) -> None:
    with _unless_it_cannot_run(selection, START_FROZEN):
        maker.make(WrittenStep(fault="frozen gateway"))
        selection.scenarios.append(Scenario(START_FROZEN))
    selection.scenarios.append(Scenario(START_SILENT if profile.only_when_off else START_IN_DRIVE))
    from_values = () if profile.only_when_off else contrary_values(profile)
    templates = read_scenarios(built_in_file(profile))
    for written in (*from_values, *(each for template in templates for each in _expanded(template, profile))):
        with _unless_it_cannot_run(selection, written.name):
            steps = [(str(step), maker.make(step)) for step in written.steps]
            selection.scenarios.append(Scenario(written.name, written, steps))


@contextmanager
def _unless_it_cannot_run(selection: Selection, name: str) -> Iterator[None]:
    try:
        yield
    except OtherKind:
        pass
    except CannotRun as cause:
        selection.cannot_run[name] = str(cause)


def _from_files(profile: Profile, maker: StepMaker, paths: Sequence[Path]) -> list[Scenario]:
    scenarios: dict[str, Scenario] = {}
    for path in paths:
        for number, template in enumerate(read_scenarios(path)):
            for written in _expanded(template, profile):
                where, steps = where_in_file(path, number, written.name), []
                for index, step in enumerate(written.steps):
                    try:
                        steps.append((str(step), maker.make(step)))
                    except ValueError as mistake:
                        raise BadInput(
                            f"{where_in_file(path, number, written.name, index)}: {mistake}"
                        ) from None
                if not any(step.expect for step in written.steps):
                    raise BadInput(f"{where}: it has no expect step, so it could never fail")
                if written.name in scenarios:
                    advice = "put {signal} in its name" if template.for_each else "give it another"
                    raise BadInput(f"{where}: an earlier scenario has this name; {advice}")
                scenarios[written.name] = Scenario(written.name, written, steps)
    return list(scenarios.values())


def _expanded(template: WrittenScenario, profile: Profile) -> Iterator[WrittenScenario]:
    if not template.for_each:
        yield template
        return
    for signal in profile.signals:
        keys: dict[str, Any] = template.model_dump(exclude_unset=True, exclude={"for_each", "steps"})
        keys["name"] = template.name.replace("{signal}", signal.name)
        yield WrittenScenario(**keys, steps=[_for_signal(step, signal.name) for step in template.steps])


def _for_signal(step: WrittenStep, name: str) -> WrittenStep:
    return step.model_copy(
        update={key: name for key in ("silence", "short") if getattr(step, key) == "{signal}"}
    )


# The built-in scenarios that are worked out from a profile: one for each kind of value that must lock.

Keys = dict[str, Any]  # of a step


def contrary_values(profile: Profile) -> Iterator[WrittenScenario]:
    for signal in profile.signals:
        for name, keys, reason in _contrary(signal):
            yield WrittenScenario(
                name=name, steps=[WrittenStep(**keys), WrittenStep(expect="locked", reason=reason)]
            )


def _contrary(signal: CanSignal) -> Iterator[tuple[str, Keys, LockKind]]:
    if isinstance(signal, PositionSignal):
        for name, value in _unaccepted_values(signal):
            yield name, _sending(signal, value), signal.requirement.kind
        for value in sorted(signal.off - signal.invalid):
            yield f"{signal.name}: switched off ({value})", _sending(signal, value), signal.requirement.kind
    if isinstance(signal, SpeedSignal):
        for direction, kmh in (("forwards", STANDSTILL_KMH), ("backwards", -STANDSTILL_KMH)):
            if speed_value(signal, kmh) is not None:
                yield f"rolling {direction} in Park", {"speed": kmh}, "moving"
    for raw in invalid_values(signal):
        yield f"invalid {signal.name}: {raw}", {"raw": {signal.name: raw}}, "invalid"


def _unaccepted_values(signal: PositionSignal) -> Iterator[tuple[str, int]]:
    kind = signal.requirement.kind
    if kind == "moving":
        yield from (
            (f"rolling in Park: {signal.name} reads {raw}", raw) for raw in values_beside_rest(signal)
        )
        return
    for position, raw in other_positions(signal).items():
        invalid = kind == "invalid" or (kind == "gear" and position.startswith("unlisted"))
        yield f"{'invalid ' * invalid}{signal.name}: {position}", raw


def _sending(signal: PositionSignal, raw: int) -> Keys:
    """As a person would write it: by its name, if it has one of its own."""
    kind, names = signal.requirement.kind, signal.field.names
    if kind not in ("gear", "brake"):
        return {"raw": {signal.name: raw}}
    is_named = raw in names and list(names.values()).count(names[raw]) == 1
    return {kind: names[raw] if is_named else raw}
