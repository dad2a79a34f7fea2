import re
from typing import get_args

import pytest

from parkplay_engine import color_of
from parkplay_engine.cards import COLOR_OF, KINDS, NUMBERS
from parkplay_engine.events import EventKind
from parkplay_engine.refusals import REASONS
from parkplay_engine.rules import CHOICES, PRESETS
from parkplay_host.common.catalog import LANGUAGES, Domain, messages, say
from parkplay_host.gate.verdict import LockKind
from parkplay_host.protocol.choices import BotLevel, Reaction
from parkplay_host.protocol.replies import Reason


def shape(text):
    return (
        [shape(form) for form in text]
        if isinstance(text, list)
        else (bool(text), set(re.findall(r"{\w+}", text)))
    )


@pytest.mark.parametrize("domain", get_args(Domain))
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_string_or_placeholder_is_missing(language, domain):
    english = {key: shape(text) for key, text in messages("en", domain).items()}
    assert {key: shape(text) for key, text in messages(language, domain).items()} == english


def test_everything_that_the_game_can_say_has_words():
    reasons = set(get_args(Reason))
    assert len(reasons - set(REASONS)) > 25 and reasons > set(REASONS)
    keys = {f"refusal.{reason}" for reason in reasons}
    for prefix, kinds in {
        "lock": LockKind,
        "event": EventKind,
        "level": BotLevel,
        "reaction": Reaction,
    }.items():
        keys |= {f"{prefix}.{kind}" for kind in get_args(kinds)}
    keys |= {f"card.{color_of(card) if card in NUMBERS else card}" for card in COLOR_OF}
    keys |= {f"kind.{rank}" for rank in KINDS if not rank.isdigit()}
    keys |= {f"preset.{name}.about" for name in PRESETS}
    for option, values in CHOICES.items():
        keys |= {
            f"rule.{option}.{value}.about" if isinstance(value, str) else f"rule.{option}.about"
            for value in values
        }
    assert keys - messages("en", "game").keys() == set()


def test_no_french_text_puts_a_name_where_it_would_need_an_elision():
    texts = [str(text) for domain in get_args(Domain) for text in messages("fr", domain).values()]
    assert [text for text in texts if re.search(r"\b(de|que|le|la) \{(name|card)\}", text, re.I)] == []


def test_plurals_follow_the_language_and_names_stay_text():
    assert say("en", "event.draw", name="{count}", count=0) == "{count} draws 0 cards"
    assert say("fr", "event.draw", name="Ana", count=0) == "Ana pioche 0 carte"
