"""Writes the manual's tables of cars and options from the data. tests/test_manual.py holds the pages to it.

.venv/bin/python scripts/make_tables.py
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from parkplay_engine import Rules
from parkplay_engine.rules import CHOICES, PRESETS
from parkplay_host.common.catalog import say
from parkplay_host.protocol.choices import GROUPS
from parkplay_host.sources.profiles.cars import Cars
from parkplay_host.sources.profiles.coverage import STANDARD_SINCE
from parkplay_host.sources.profiles.profile import built_in_vehicles, load_profile

DOCS = Path(__file__).parents[1] / "docs"
Rows = Iterator[tuple[str, ...]]

# Words in a profile's evidence, and what the table calls that. The first that a profile has counts.
EVIDENCE = {
    "with Park": "Real data with Park",
    "Park inferred": "Real answers, with Park inferred",
    "from the DBC only": "A DBC for Park, and real recordings for the rest",
    "DBC only": "A DBC alone",
    "no recorded answer": "Published requests alone",
    "OBD standard": "The OBD standard, while the car is off",
}


def spelled(value: object) -> str:
    return f"`{str(value).lower()}`"


def presets() -> Rows:
    yield "Preset", "In the lobby", "Changes"
    for name, options in PRESETS.items():
        changes = (f"`{option}={str(value).lower()}`" for option, value in options.items())
        yield f"`{name}`", say("en", f"preset.{name}"), ", ".join(changes) or "Nothing"


def options() -> Rows:
    yield "Option", "Value", "Rule"
    for option in (option for group in GROUPS.values() for option in group):
        choices, usual = CHOICES[option], getattr(Rules(), option)
        values = [f"**{spelled(value)}**" if value == usual else spelled(value) for value in choices]
        if not isinstance(usual, str):
            yield f"`{option}`", ", ".join(values), say("en", f"rule.{option}.about")
            continue
        for choice, value in zip(choices, values, strict=True):
            yield f"`{option}`" * (choice == choices[0]), value, say("en", f"rule.{option}.{choice}.about")


def profiles() -> Rows:
    yield "Evidence", "Profiles"
    kinds = {
        name: next(words for words in EVIDENCE if words in load_profile(name).evidence)
        for name in built_in_vehicles()
    }
    for words, meaning in EVIDENCE.items():
        yield meaning, ", ".join(f"`{name}`" for name, kind in kinds.items() if kind == words)


def makes() -> Rows:
    def listed(for_a_dongle: bool) -> str:
        fitting = (one for one in map(load_profile, built_in_vehicles()) if bool(one.polled) == for_a_dongle)
        found = {model.make for profile in fitting for model in Cars().listed(profile.fits)}
        return ", ".join(sorted(found, key=str.lower))

    yield "The answer", "Holds for"
    yield "With the ignition on", f"Many automatics of {listed(True)}"
    yield (
        "Switched off only",
        f"Nearly every other petrol, diesel or hybrid car since {STANDARD_SINCE}, manual ones too",
    )
    yield (
        "Only by wire",
        f"Some electric or older cars. [An adapter](vehicles.md) fits models of {listed(False)}",
    )
    yield "Not at all", "The rest, as far as is known. With an adapter, setup may still learn them"


TABLES: dict[str, Callable[[], Rows]] = {
    table.__name__: table for table in (presets, options, profiles, makes)
}


def as_markdown(rows: Iterable[tuple[str, ...]]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([head, "|---" * head.count(" |") + "|\n", *body])


def with_tables(page: str) -> str:
    """Each stands between <!-- NAME --> and <!-- end -->."""
    marked = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda found: found[1] + as_markdown(TABLES[found[2]]()) + found[3], page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(with_tables(path.read_text("utf-8")), "utf-8")
