"""Where the names that a DBC gives to values say that a profile accepts the wrong ones.

A DBC's names are free text, such as "P", "Drive" or "DI_GEAR_R". One with none of these words proves nothing.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..gate.policy import PositionKind
from .can.signals import CanSignal, PositionSignal, SpeedSignal
from .profile_file import speed_unit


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


def find_contradiction(signal: CanSignal, own_names: Mapping[str, int]) -> str | None:
    """With its remedy. `own_names` are those in a dongle's profile, where one value may have several."""
    if isinstance(signal, SpeedSignal):
        declared = speed_unit(signal.field.signal.unit or "") or signal.unit
        if declared == signal.unit:
            return None
        remedy = f'Write unit = "{declared}"; or, if the DBC is wrong, correct the unit there'
        return f"it is {signal.unit}, but the DBC says {declared}. {remedy}"
    assert isinstance(signal, PositionSignal)
    key, accepted = _MEANINGS[signal.requirement.kind].key, signal.requirement.accepted - signal.invalid
    names = [(raw, name) for name, raw in own_names.items()] or signal.field.names.items()
    wrong = {raw: name for raw, name in names if raw in accepted and _says_parked(signal, name) is False}
    fitting = {raw: name for raw, name in names if raw not in wrong and _says_parked(signal, name)}
    namer = "its own names call" if own_names else "the DBC calls"
    if wrong:
        fault = f"it accepts {min(wrong)}, which {namer} {wrong[min(wrong)]!r}"
    elif fitting and accepted.isdisjoint(fitting):
        fault = f"it doesn't accept {min(fitting)}, which {namer} {fitting[min(fitting)]!r}"
    else:
        return None
    mend = f"Write {key} = [{min(fitting)}], for {fitting[min(fitting)]!r}" if fitting else "Take that out"
    return f"{fault}. {mend}; or, if the name is wrong, correct it"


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
