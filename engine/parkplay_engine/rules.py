"""The options that a table plays by. They combine freely."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from .decks import DECKS
from .suggestions import did_you_mean

MIN_SEATS, MAX_SEATS = 2, 10
MAX_TARGET = 100_000
LEAST_DRAW_PILE = 10  # cards left after the deal and the card turned up

CHOICES: dict[str, tuple[str | bool | int, ...]] = {
    "wild_draw_four": ("last_resort", "no_color_match", "challenge", "any_time"),
    "draw": ("one", "until_playable"),
    "force_play": (False, True),
    "uno_penalty": ("when_caught", "automatic", "none"),
    "stacking": (False, True),
    "seven_zero": (False, True),
    "jump_in": (False, True),
    "partners": (False, True),
    "scoring": ("winner_collects", "lowest_wins"),
    "hand_size": tuple(range(3, 11)),
    "deck": tuple(DECKS),
    "answers": ("same", "mixed", "deflect", "at_least"),
    "runs": (False, True),
    "plain_finish": (False, True),
    "knockout": (0, 15, 20, 25),
}

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "official": {"wild_draw_four": "challenge"},
    "draw_to_match": {
        "draw": "until_playable",
        "uno_penalty": "automatic",
        "wild_draw_four": "any_time",
        "target": 0,
    },
    "party": {
        "stacking": True,
        "seven_zero": True,
        "jump_in": True,
        "wild_draw_four": "any_time",
        "target": 200,
    },
    "junior": {"deck": "numbers", "hand_size": 5, "uno_penalty": "none", "target": 0},
    "ruthless": {
        "deck": "ruthless",
        "stacking": True,
        "answers": "at_least",
        "draw": "until_playable",
        "seven_zero": True,
        "knockout": 25,
        "target": 0,
    },
    "day_and_night": {"deck": "two_sided", "wild_draw_four": "challenge"},
}


class BadRules(ValueError):
    """Options that don't exist, don't go together or don't suit the number of seats."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    wild_draw_four: Literal["last_resort", "no_color_match", "challenge", "any_time"] = "last_resort"
    draw: Literal["one", "until_playable"] = "one"
    force_play: bool = False
    uno_penalty: Literal["when_caught", "automatic", "none"] = "when_caught"
    stacking: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    partners: bool = False
    scoring: Literal["winner_collects", "lowest_wins"] = "winner_collects"
    target: int = 500
    hand_size: int = 7
    deck: Literal["full", "numbers", "ruthless", "two_sided"] = "full"
    answers: Literal["same", "mixed", "deflect", "at_least"] = "same"
    runs: bool = False
    plain_finish: bool = False
    knockout: int = 0

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            value = getattr(self, option)
            if type(value) is not type(choices[0]) or value not in choices:
                listed = ", ".join(str(choice).lower() for choice in choices)
                raise BadRules(f"{option} can't be {value!r}; choose from {listed}")
        if type(self.target) is not int or not 0 <= self.target <= MAX_TARGET:
            raise BadRules(f"target can't be {self.target!r}; use a whole number from 0 to {MAX_TARGET}")
        if self.partners and self.scoring != "winner_collects":
            raise BadRules("partners needs scoring = winner_collects")
        if self.partners and self.knockout:
            raise BadRules("partners needs knockout = 0")

    @classmethod
    def preset(cls, name: str = "standard", /, **options: Any) -> "Rules":
        """A named set of options, with any of them changed."""
        if name not in PRESETS:
            raise BadRules(f"there is no preset {name!r}; choose from {', '.join(PRESETS)}")
        known = [field.name for field in fields(cls)]
        for option in options:
            if option not in known:
                hint = did_you_mean(option, known) or f"choose from {', '.join(known)}"
                raise BadRules(f"there is no option {option!r}; {hint}")
        return cls(**PRESETS[name] | options)

    def options(self) -> dict[str, Any]:
        """Every option by name, as a record spells it."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def check_seats(self, seats: int) -> None:
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadRules(f"a table has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
        if self.partners and (seats < 4 or seats % 2):
            raise BadRules(f"partners needs an even table of four or more, not {seats}")
        if seats > most_seats(self):
            raise BadRules(
                f"hand_size = {self.hand_size} with deck = {self.deck} has cards for "
                f"{most_seats(self)} seats, not {seats}"
            )


def most_seats(rules: Rules) -> int:
    seats = min(MAX_SEATS, (len(DECKS[rules.deck].cards) - 1 - LEAST_DRAW_PILE) // rules.hand_size)
    return seats - seats % 2 if rules.partners else seats


# A little one's head start. Stored records depend on these amounts; `simulate --little` measures them.

MOST_FOR_A_LITTLE_ONE = 2  # cards of a penalty


def little_hand(rules: Rules) -> int:
    return min(rules.hand_size - 1, max(3, rules.hand_size // 2))


def little_penalty(cards: int) -> int:
    return min(MOST_FOR_A_LITTLE_ONE, (cards + 1) // 2)
