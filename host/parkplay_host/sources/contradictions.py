"""Where the names that a DBC gives to values say that a profile accepts the wrong ones.

A DBC's names are free text, such as "P", "Drive" or "DI_GEAR_R". One with none of these words proves nothing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..gate.policy import PositionKind
from .can.signals import CanSignal, PositionSignal, SpeedSignal
from .profile_file import UNIT_SPELLINGS


class _Meanings(NamedTuple):
    key: str  # in the profile
    fitting: str  # words for what a parked car says
    contrary: str


_BROKEN = "invalid error fault faulty failure sna ungültig fehler"
_MEANINGS: dict[PositionKind, _Meanings] = {
    "gear": _Meanings(
        "parked",
        "p park parked parking parken",
        "d r n l s b m drive reverse neutral low sport manual eco forward shifting rückwärts " + _BROKEN,
    ),
    "brake": _Meanings(
        "parked",
        "applied engaged closed set",
        "released releasing disengaged disengaging open " + _BROKEN,
    ),
    "moving": _Meanings("still", "standstill stopped", "moving rolling " + _BROKEN),
    "invalid": _Meanings("values", "valid ok", _BROKEN),
}
_NEGATIONS = {"no", "not", "non", "nicht", "kein"}
_WORD = re.compile(r"[A-ZÄÖÜ]?[a-zäöüß]+|[A-ZÄÖÜ]+(?![a-zäöüß])")  # also in NotPark and GEAR_D
MOST_SHOWN = 5


def contradictions(signal: CanSignal) -> Iterator[str]:
    """A sentence for each."""
    if isinstance(signal, SpeedSignal):
        declared = UNIT_SPELLINGS.get((signal.field.signal.unit or "").lower(), signal.unit)
        if declared != signal.unit:
            yield f"speed.unit is {signal.unit}, but the DBC says {declared}"
        return
    assert isinstance(signal, PositionSignal)
    names, accepted = signal.field.names, signal.requirement.accepted - signal.invalid
    says = {raw: _says_parked(signal, name) for raw, name in names.items()}
    namer = "its own names call" if signal.question else "the DBC calls"
    fitting = [raw for raw in says if says[raw]]
    instead = f"; {fitting[0]} is {names[fitting[0]]!r}" if fitting else ""
    where = f"{signal.name}: {_MEANINGS[signal.requirement.kind].key}"
    wrong = [raw for raw in sorted(accepted) if says.get(raw) is False]
    for raw in wrong[:MOST_SHOWN]:
        yield f"{where} accepts {raw}, which {namer} {names[raw]!r}{instead}"
    if fitting and not wrong and accepted.isdisjoint(fitting):
        yield f"{where} doesn't accept {fitting[0]}, which {namer} {names[fitting[0]]!r}"


def is_confirmed_by_names(signal: PositionSignal) -> bool:
    """Whether every value that counts as parked also has a name that says so."""
    accepted = signal.requirement.accepted - signal.invalid
    return all(_says_parked(signal, signal.field.names.get(raw, "")) for raw in accepted)


def _says_parked(signal: PositionSignal, name: str) -> bool | None:
    """None if the name doesn't tell."""
    meanings, words = _MEANINGS[signal.requirement.kind], _words(name)
    fitting, contrary = set(meanings.fitting.split()), set(meanings.contrary.split())
    # On and Off tell only together with the signal's own name, which may be BrakeReleased.
    if signal.requirement.kind == "brake" and not _words(signal.field.dbc_name) & (contrary | _NEGATIONS):
        fitting, contrary = fitting | {"on", "active"}, contrary | {"off", "inactive"}
    if words & _NEGATIONS:  # "not Park" is contrary, but "not Drive" needn't be Park
        return False if words & fitting else None
    if words & contrary:
        return False
    return True if words & fitting else None


def _words(name: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(name)}
