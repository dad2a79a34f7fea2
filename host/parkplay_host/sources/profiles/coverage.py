"""How Parkplay can work in a car, going by the models and years that the built-in profiles list."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from parkplay_engine.for_host import did_you_mean

from .cars import POWERS, Car, Cars, Model
from .profile import Profile

Outcome = Literal["with the ignition on", "switched off only", "only by wire", "not at all"]

STANDARD_SINCE = 2008  # from then on, nearly every car with an engine answers the standard requests
ALSO_HYBRIDS = "hybrids too"  # in an entry's remark

# Words in a profile's evidence, and what an owner is told of them
_DOUBTS = {
    "no recorded answer": "it has no recorded answer",
    "inferred": "Park is only inferred",
    "DBC only": "never tried on a real Park reading",
}


class Answer(NamedTuple):
    """Without a year, it is the best that any year gets, and `line` says which years those are."""

    car: Car
    outcome: Outcome
    vehicles: list[str]  # the profiles that give this outcome
    wired: list[str]  # those for an adapter that fit, whatever the outcome
    line: str


class _Listing(NamedTuple):
    vehicle: str
    profile: Profile
    model: Model
    power: str

    @property
    def doubts(self) -> list[str]:
        return [doubt for words, doubt in _DOUBTS.items() if words in self.profile.evidence]

    def fits(self, car: Car) -> bool:
        power = car.power or "petrol"
        has_gear = any(signal.name == "gear" for signal in self.profile.signals)
        return (
            (car.year is None or car.year in self.model.years)
            and (power == self.power or (power == "hybrid" and ALSO_HYBRIDS in self.model.remark))
            and has_gear != car.is_manual
        )


class Coverage:
    def __init__(self, profiles: Mapping[str, Profile]) -> None:
        self._cars = cars = Cars()
        self._when_off = [vehicle for vehicle, profile in profiles.items() if profile.only_when_off]
        listings = (
            _Listing(vehicle, profile, model, model.power or usual or "petrol")
            for vehicle, profile in profiles.items()
            for model in cars.listed(profile.fits)
            for usual in [cars.usual_power(model.make, model.name, model.years[0])]
        )
        self._listings = sorted(listings, key=lambda each: (bool(each.doubts), each.model.years[0]))

    def answer(self, query: str) -> Answer:
        """Raises BadInput unless the query names one car."""
        car = self._cars.read(query, [each.model for each in self._listings])
        same = [each for each in self._listings if each.model[:2] == (car.make, car.model)]
        dongle = [each for each in same if each.profile.polled and each.fits(car)]
        wired = [each for each in same if not each.profile.polled and each.fits(car)]
        outcome: Outcome
        if dongle:
            outcome, vehicles = "with the ignition on", _vehicles(dongle)
            how = f"through a dongle with {_described(dongle, car)}{_conditions(car)}"
        elif car.power != "electric" and (car.year or STANDARD_SINCE) >= STANDARD_SINCE:
            outcome, vehicles = "switched off only", self._when_off
            how = f"through a dongle with {' or '.join(vehicles)}{_standard_conditions(car)}"
            how += f"; an adapter with {' or '.join(_vehicles(wired))} may also fit" if wired else ""
        elif wired:
            outcome, vehicles = "only by wire", _vehicles(wired)
            how = f"through a CAN adapter with {_described(wired, car)}{_conditions(car)}"
        else:
            outcome, vehicles = "not at all", []
            kind = "electric cars" if car.power == "electric" else f"cars from before {STANDARD_SINCE}"
            how = (
                f"as far as is known: no profile fits, and many {kind} don't answer a dongle's standard "
                "requests. Setup can try, and a CAN adapter can be taught"
            )
        sentences = [f"{car.title}: {outcome}, {how}."]
        if not dongle:
            sentences += self._near_misses(car, [each for each in same if each.profile.polled])
        if car.year is None and vehicles:
            sentences.append("Add the year to be sure.")
        if car.ignored and (dongle or wired):
            sentences.append(f'"{" ".join(car.ignored)}" was taken for a trim.')
        return Answer(car, outcome, vehicles, _vehicles(wired), " ".join(sentences))

    def _near_misses(self, car: Car, dongle: Sequence[_Listing]) -> list[str]:
        if dongle and car.is_manual:
            return ["A profile that reads the gear needs an automatic."]
        if years := [_years(each) for each in dongle if each.power == (car.power or "petrol")]:
            return [f"Dongle profiles list only {' and '.join(years)}."]
        if other := next((each for each in dongle if each.power != "petrol"), None):
            return [f"Dongle profiles list only the {car.model}{POWERS[other.power]} {_years(other)}."]
        if car.is_known:
            return []
        # A name that differs by a digit is another model, and no slip.
        names = {each.model.name for each in self._listings if each.model.make == car.make}
        is_word = not any(map(str.isdecimal, car.model))
        question = is_word and did_you_mean(car.model, sorted(names), likeness=0.7)
        return [f"No profile lists this model; {question}" if question else "No profile lists this model."]


def _vehicles(listings: Sequence[_Listing]) -> list[str]:
    return list(dict.fromkeys(each.vehicle for each in listings))


def _described(listings: Sequence[_Listing], car: Car) -> str:
    def described(listing: _Listing) -> str:
        years = "" if car.year else f"for {_years(listing)}"
        notes = "; ".join(filter(None, [years, listing.model.remark, *listing.doubts]))
        return f"{listing.vehicle} ({notes})" if notes else listing.vehicle

    return " or ".join(map(described, listings))


def _years(listing: _Listing) -> str:
    years = listing.model.years
    return f"{years[0]}-{years[-1] % 100:02}" if len(years) > 1 else str(years[0])


def _conditions(car: Car) -> str:
    if car.power == "electric":
        return ""
    return ", if it is an automatic" + (" and not a hybrid" if car.power is None else "")


def _standard_conditions(car: Car) -> str:
    conditions = {f"from {STANDARD_SINCE} or later": car.year is None, "not electric": car.power is None}
    unknown = [condition for condition, is_unknown in conditions.items() if is_unknown]
    return f", if it is {' and '.join(unknown)}" if unknown else ""
