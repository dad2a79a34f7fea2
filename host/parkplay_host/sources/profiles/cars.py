"""Cars by name: as an owner types one, and as the built-in profiles and `cars.toml` list them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import combinations
from typing import NamedTuple

from ...common.errors import BadInput

LONGEST_QUERY = 200  # characters
EXAMPLE = 'as in "2019 Ram 1500"'
ALL_YEARS = range(1900, 2100)

# What drives a car, with what that adds to its name. Of several that are typed, the first counts.
POWERS = {"electric": " Electric", "plugin": " Plug-in", "hybrid": " Hybrid", "petrol": ""}

_MODEL = re.compile(r"^(.+?)(?: (Electric|EV|Hybrid))?(?: (20\d\d)(?:-(\d\d))?)?$")
_LISTED_POWERS = {"Electric": "electric", "EV": "electric", "Hybrid": "hybrid"}


class Model(NamedTuple):
    make: str
    name: str
    years: range
    power: str | None  # if its name in the list says
    remark: str


class Car(NamedTuple):
    make: str
    model: str  # as typed, if it isn't known
    year: int | None
    power: str | None  # None if neither the owner nor the model says
    title: str
    is_known: bool
    is_manual: bool
    ignored: Sequence[str]  # words, such as a trim's


class Cars:
    def __init__(self) -> None:
        self._data = data = tomllib.loads((files("parkplay_assets") / "cars.toml").read_text("utf-8"))
        self._makes: list[str] = data["makes"] + data["electric_makes"]
        self._by_power = {power: self.listed(data[power]) for power in ("electric", "hybrid")}

    def listed(self, entries: Iterable[str]) -> list[Model]:
        """The models of entries such as "Kia Soul 2011-16, Niro Hybrid 2018: a remark". Prose has none."""
        models = []
        for entry in entries:
            names, _, remark = entry.partition(": ")
            for make in (make for make in self._makes if names.startswith(f"{make} ")):
                for text in names.removeprefix(f"{make} ").split(", "):
                    [(name, power, first, last)] = _MODEL.findall(text)
                    years = range(int(first), int(f"20{last}" if last else first) + 1) if first else ALL_YEARS
                    models.append(Model(make, name, years, _LISTED_POWERS.get(power), remark))
        return models

    def usual_power(self, make: str, name: str, year: int | None) -> str | None:
        """None for a model that may have only an engine."""
        if make in self._data["electric_makes"]:
            return "electric"
        for power, models in self._by_power.items():
            if name in _names(models, make, year):
                return power
        return None

    def read(self, query: str, profiled: Sequence[Model]) -> Car:
        """The car that an owner means, whose model may be one of `profiled`. Raises BadInput."""
        if len(query) > LONGEST_QUERY:
            raise BadInput(f"that is too long for a car's name; give its year, make and model, {EXAMPLE}")
        words = _respelled(self._words(query), self._data["spellings"])
        make = self._make_in(words)
        if make:
            car = self._car(make, _without(make, words), profiled)
            if not car.model:
                raise BadInput(f"{make} is only a make; add the model and the year, {EXAMPLE}")
            return car
        # Without a make, any other word might be one, and a bare number such as 1500 might be anyone's.
        guesses = [self._car(each, words, profiled) for each in self._makes]
        found = [car for car in guesses if car.is_known and not car.ignored]
        if len(found) != 1 or not any(len(word) > 1 and not word.isdecimal() for word in _model_words(words)):
            raise BadInput(f"no known make is in {query!r}; give the year, make and model, {EXAMPLE}")
        return found[0]

    def _words(self, query: str) -> list[str]:
        makes = "|".join(map(_plain, self._makes))
        text = re.sub(rf"(?i)\b({makes})(?=[-\d])", r" \1 ", query)  # as in Mazda3
        text = re.sub(r"(?<!\w)['\N{RIGHT SINGLE QUOTATION MARK}]([0-3]\d)\b", r"20\1", text)
        return [word for each in re.split(r"[\s,/()]+", text) if (word := _plain(each))]

    def _make_in(self, words: list[str]) -> str | None:
        named = [make for make in self._makes if _has(make, words)]
        named = [make for make in named if self._data["two_makes"].get(make) not in named]
        if len(named) > 1:
            raise BadInput(f"that names {' and '.join(named)}; give one car, {EXAMPLE}")
        return named[0] if named else None

    def _car(self, make: str, words: list[str], profiled: Sequence[Model]) -> Car:
        others = self.listed(self._data["others"])
        year, rest = _year_in(words, _names(others, make, None))
        rest = _respelled(rest, self._data["spellings_of"].get(make, {}))
        names = _names(profiled, make, None) | _names(sum(self._by_power.values(), others), make, year)
        known = max((name for name in sorted(names) if _has(name, rest)), key=len, default=None)
        for other_make in (other for other, own in self._data["two_makes"].items() if own == make):
            rest = _without(other_make, rest)
        model = known or " ".join(
            word.title() if len(word) > 4 else word.upper() for word in _model_words(rest)
        )
        stated = {*rest} - {"electric"} if "hybrid" in rest else {*rest}
        usual = self.usual_power(make, model, year)
        power = usual if usual == "electric" else next((each for each in POWERS if each in stated), usual)
        kind = POWERS[power] if power and usual != "electric" else ""
        title = f"{year or ''} {make} {model}{kind}".strip()
        ignored = _without(known, _model_words(rest)) if known else []
        return Car(make, model, year, power, title, bool(known), "manual" in rest, ignored)


def _names(models: Iterable[Model], make: str, year: int | None) -> set[str]:
    return {model.name for model in models if model.make == make and (not year or year in model.years)}


def _year_in(words: list[str], models: set[str]) -> tuple[int | None, list[str]]:
    """Also the other words. One of `models` may look like a year, as the Peugeot 2008 does."""
    years = [word for word in words if len(word) == 4 and word.isdecimal() and int(word) in ALL_YEARS]
    if len(years) > 1 or _model_words(words) == years:
        years = [year for year in years if year not in models]
    if len(years) > 1:
        raise BadInput(f"that names {' and '.join(years)}; give one year, {EXAMPLE}")
    return int(years[0]) if years else None, [word for word in words if word not in years]


def _model_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in POWERS and word != "manual"]


def _plain(text: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def _respelled(words: list[str], spellings: Mapping[str, str]) -> list[str]:
    text = " ".join(words)
    for pattern, spelling in spellings.items():
        text = re.sub(rf"\b(?:{pattern})\b", spelling, text)
    return text.split()


def _runs(words: list[str]) -> list[tuple[str, range]]:
    """Each run of words, joined, with their places: "f 150" is also "f150"."""
    ends = combinations(range(len(words) + 1), 2)
    return [("".join(words[start:end]), range(start, end)) for start, end in ends if end - start <= 3]


def _has(name: str, words: list[str]) -> bool:
    runs = {run for run, _ in _runs(words)}
    return _plain(name) in runs or all(_plain(part) in runs for part in name.split())


def _without(name: str, words: list[str]) -> list[str]:
    parts = {_plain(name), *map(_plain, name.split())}
    taken = {place for run, places in _runs(words) if run in parts for place in places}
    return [word for place, word in enumerate(words) if place not in taken]
