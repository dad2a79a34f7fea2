"""The second step: which car. The owner chooses, even if only one answers."""

import re

from ...sources.profile import Profile, built_in_profiles
from ..talk import choose, tell
from .device import Device

TEACH = "Another car: teach it to Parkplay. That takes two minutes, and a passenger"


def choose_vehicle(device: Device) -> str | None:
    """None if the owner would rather teach it, which only an adapter allows."""
    profiles = built_in_profiles(polled=device.is_dongle)
    listed = answering = device.survey.vehicles
    if answering:
        tell("The car answers like this:" if len(answering) == 1 else "The car answers like these:")
    elif device.is_dongle:
        tell("No built-in vehicle answers. Is the ignition on? You can still try one of these:", "yellow")
        listed = list(profiles)
    else:
        tell("The car is talking, but no built-in vehicle fits what it says.", "yellow")
    while True:
        options = [profiles[vehicle].name for vehicle in listed] + [TEACH] * (not device.is_dongle)
        question = "Type a number, or a make and model to search for"
        choice = choose(question, options, first_is_default=listed is answering)
        if choice == len(listed):
            return None
        if isinstance(choice, int):
            if obstacle := device.survey.obstacles.get(listed[choice]):
                tell(f"That can't work: {obstacle}. Use another dongle.", "red")
                continue
            return listed[choice]
        listed = _search(choice, profiles)
        if not listed:
            _explain_no_match(choice, device)
            listed = list(profiles)


def describe(profile: Profile) -> None:
    tell(f"{profile.name}." + f" Evidence: {profile.evidence}." * bool(profile.evidence))
    for heading, models in (("It fits", profile.fits), ("It doesn't fit", profile.does_not_fit)):
        if models:
            tell(f"{heading}: {'; '.join(models)}.")


def _search(typed: str, profiles: dict[str, Profile]) -> list[str]:
    """Those that have any of the words, the best first. "f150" finds "F-150"."""
    words = [word for word in map(_plain, typed.split()) if len(word) > 1]
    texts = {key: _plain(" ".join([key, each.name, *each.fits])) for key, each in profiles.items()}
    hits = {key: sum(word in text for word in words) for key, text in texts.items()}
    # A year or a number alone is no match: "Golf 2019" has nothing to do with a MINI of that year.
    named = [word for word in words if not word.isdecimal()]
    found = [key for key, text in texts.items() if any(word in text for word in named)]
    return sorted(found, key=lambda key: -hits[key])


def _explain_no_match(typed: str, device: Device) -> None:
    others = built_in_profiles(polled=not device.is_dongle)
    if found := _search(typed, others):
        needed = "a CAN adapter on the car's bus" if device.is_dongle else "an OBD dongle"
        tell(f"There is a profile for {others[found[0]].name}, but it needs {needed}.", "yellow")
    else:
        way = "With a CAN adapter, it could be taught" if device.is_dongle else "It can be taught, though"
        tell(f"Parkplay has no profile for {typed}. {way}. Ctrl-C leaves, with nothing changed.", "yellow")
    tell("These can be used with what is plugged in:")


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
