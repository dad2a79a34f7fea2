"""Which built-in vehicles fit the frames that were heard. That makes them likely, and no more."""

from collections.abc import Mapping

from .can.frame import CanId, show_id
from .profile import built_in_profiles

Samples = Mapping[CanId, bytes]  # some frame's data for each id


def lacking_signals(samples: Samples) -> dict[str, list[str]]:
    """By vehicle, for those of which any signal is there. One that fits lacks none."""
    lacking = {}
    for vehicle, profile in built_in_profiles(polled=False).items():
        absent = [
            f"{signal.name} ({show_id(signal.field.id, signal.field.extended)})"
            for signal in profile.signals
            if signal.field.read(samples.get((signal.field.id, signal.field.extended), b"")) is None
        ]
        if len(absent) < len(profile.signals):
            lacking[vehicle] = absent
    return lacking


def fitting_vehicles(samples: Samples) -> list[str]:
    return [vehicle for vehicle, absent in lacking_signals(samples).items() if not absent]


def suggest_vehicle(samples: Samples) -> str:
    """A sentence for the owner whose profile's signals aren't there."""
    if fitting := fitting_vehicles(samples):
        return f"These frames fit --vehicle {' or '.join(fitting)}."
    return "No built-in vehicle fits these frames; parkplay gate learn can work out a profile."
