"""Which font draws which character. SDL has no fallback of its own."""

import warnings
from functools import cache, lru_cache
from importlib.resources import files

import pygame
import pygame.freetype
import regex

BOLD, MEDIUM, FALLBACK = "Inter_700Bold.ttf", "Inter_500Medium.ttf", "DejaVuSans-Bold.ttf"

# Too large to bundle, so the system's are used where it has them.
SYSTEM = {
    "emoji": "notocoloremoji,applecoloremoji,segoeuiemoji,twemoji",
    "CJK": "notosanscjksc,notosanscjkjp,sourcehansans,wenquanyimicrohei,pingfangsc,microsoftyahei",
}
_OTHER_SCRIPTS = ("devanagari", "bengali", "tamil", "telugu", "gujarati", "thai", "khmer", "ethiopic")

_EMOJI = regex.compile(r"\p{Emoji_Presentation}|.\ufe0f")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")


@cache
def bundled(name: str) -> str:
    return str(files("parkplay_assets") / "fonts" / name)


@cache
def installed(names: str) -> str | None:
    with warnings.catch_warnings():  # pygame warns where there is no fontconfig
        warnings.simplefilter("ignore")
        return pygame.font.match_font(names, bold=True)


@lru_cache(maxsize=2048)
def face_for(character: str, bold: bool) -> str | None:
    """The file of the first font that has all of one character, as a reader counts them."""
    needed = _UNSEEN.sub("", character)
    if not needed:
        return None
    if _EMOJI.match(character) and (emoji := installed(SYSTEM["emoji"])) and _covers(emoji, needed):
        return emoji
    for path in (bundled(BOLD if bold else MEDIUM), bundled(FALLBACK)):
        if _covers(path, needed):
            return path
    for names in (*SYSTEM.values(), *(f"notosans{script}" for script in _OTHER_SCRIPTS)):
        if (found := installed(names)) and _covers(found, needed):
            return found
    return None


@lru_cache(maxsize=32)
def font(path: str, size: int, script: str | None = None) -> pygame.Font:
    """Arabic and Hebrew are shaped only when the script is named."""
    pygame.font.init()
    loaded = pygame.Font(path, size)
    if script:
        loaded.set_script(script)
        loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded


def is_bitmap(path: str) -> bool:
    """Color emoji come in one size, whatever is asked for."""
    return not _glyphs(path).scalable


@cache
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path)


def _covers(path: str, characters: str) -> bool:
    try:
        glyphs = _glyphs(path)
        size = 12 if glyphs.scalable else glyphs.get_sizes()[0][0]
        return None not in glyphs.get_metrics(characters, size=size)
    except (pygame.error, OSError, ValueError):  # a system font that FreeType can't read
        return False
