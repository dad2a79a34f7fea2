"""The page's words against the catalogs. Keys that it builds at run time log an error in any browser test."""

import re
from pathlib import Path

import pytest

from parkplay_host.common.catalog import LANGUAGES, messages

PAGE = Path(__file__).parents[2] / "controller_web"
SOURCE = "\n".join(
    path.read_text("utf-8") for path in PAGE.rglob("*.js") if PAGE / "dist" not in path.parents
)
ENGLISH = messages("en", "game") | messages("en", "phone")


def placeholders(text):
    return [set(re.findall(r"\{(\w+)\}", form)) for form in (text if isinstance(text, list) else [text])]


def test_every_key_that_the_page_names_exists():
    named = set(re.findall(r'"([a-z]+(?:\.\w+)+)"', SOURCE)) | set(re.findall(r'say\("(\w+)"', SOURCE))
    assert len(named) > 50
    assert named - set(ENGLISH) == set()


def test_the_page_uses_every_key_of_its_catalog():
    prefixes = tuple(re.findall(r"`(\w+\.)\$\{", SOURCE))
    unused = [
        key for key in messages("en", "phone") if f'"{key}"' not in SOURCE and not key.startswith(prefixes)
    ]
    switches = (
        "lobby.close",
        "shared.cover",
        "aid.chime",
        "aid.speech",
        "aid.hints",
        "reactions.title",
    )  # these add ".about"
    assert set(unused) == {f"{key}.about" for key in switches}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_text_with_its_placeholders(language):
    texts = messages(language, "phone")
    assert all(texts.values())
    assert {key: placeholders(text) for key, text in texts.items()} == {
        key: placeholders(text) for key, text in messages("en", "phone").items()
    }
    assert not set(texts) & set(messages(language, "game"))
