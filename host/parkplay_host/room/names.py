"""Players' names: plain text, short, and told apart."""

import unicodedata
from collections.abc import Container, Iterable
from itertools import count
from random import Random

import regex

from ..common.safe_text import without_controls
from ..protocol.refusals import Refused

MAX_NAME = 20  # characters as a reader counts them
_MAX_CLUSTER = 11  # code points; the longest emoji fits, a tower of accents doesn't
_MAX_CODE_POINTS = 60

BOT_NAMES = ("Axle", "Blinker", "Clutch", "Dash", "Fender", "Gasket", "Hubcap", "Piston", "Spark", "Turbo")

# For a kiosk: words that read much the same in all five languages.
NICKNAMES = (
    "Banjo", "Bongo", "Cactus", "Cobra", "Comet", "Disco", "Flamingo", "Gecko", "Igloo", "Kiwi", "Koala",
    "Lama", "Mango", "Nova", "Panda", "Papaya", "Pixel", "Puma", "Rodeo", "Salsa", "Tango", "Yeti", "Zebra",
)  # fmt: skip

_WITHOUT_BLANKS = str.maketrans("", "", "\u115f\u1160\u2800\u3164\uffa0")  # letters and signs with no ink
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")


def clean_name(typed: str) -> str:
    text = " ".join(without_controls(typed).translate(_WITHOUT_BLANKS).split())
    clusters = regex.findall(r"\X", unicodedata.normalize("NFC", text))[:MAX_NAME]
    name = "".join(cluster[:_MAX_CLUSTER] for cluster in clusters)[:_MAX_CODE_POINTS].strip()
    if not _VISIBLE.search(name):
        raise Refused("name_needed")
    return name


def nickname(random: Random, taken: Container[str]) -> str:
    return random.choice([name for name in NICKNAMES if name not in taken])


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if someone already has it."""
    looks = {look_of(other) for other in taken}
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if look_of(candidate) not in looks)


def look_of(name: str) -> str:
    """The same for names that a reader would take to be the same."""
    return regex.sub(r"\p{Default_Ignorable_Code_Point}", "", unicodedata.normalize("NFKC", name)).casefold()
