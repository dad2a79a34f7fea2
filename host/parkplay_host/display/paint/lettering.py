"""Text in any script: its fonts, and lines that are cleaned, fitted to a box and drawn."""

import math
import unicodedata
import warnings
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype
import regex
from pygame import Surface

from ...common.safe_text import without_controls
from .cache import kept

LINE_HEIGHT, _BASELINE = 1.25, 0.98  # of the size
_SMALLEST = 0.7  # text shrinks to this share of its size before it is cut
_LONGEST_NAME = 24
_MOST_MARKS = 3  # accents on one letter

_BOLD, _MEDIUM, _FALLBACK = "Inter_700Bold.ttf", "Inter_500Medium.ttf", "DejaVuSans-Bold.ttf"

# Too large to bundle, so the system's are used where it has them.
_SYSTEM_FONTS = {
    "emoji": "notocoloremoji,applecoloremoji,segoeuiemoji,twemoji",
    "CJK": "notosanscjksc,notosanscjkjp,sourcehansans,wenquanyimicrohei,pingfangsc,microsoftyahei",
}
_OTHER_SCRIPTS = ("devanagari", "bengali", "tamil", "telugu", "gujarati", "thai", "khmer", "ethiopic")

_EMOJI = regex.compile(r"\p{Emoji_Presentation}|.\ufe0f")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_CHARACTER = regex.compile(r"\X")
_LAST_NUMBER = regex.compile(r" \d\d?$")
_TOO_MANY_MARKS = regex.compile(rf"(\p{{M}}{{{_MOST_MARKS}}})\p{{M}}+")
_VISIBLE = regex.compile(r"[[\p{L}\p{N}\p{P}\p{S}]--[\u2800]]", regex.V1)
_RIGHT_TO_LEFT = regex.compile(
    r"(?P<Arab>\p{Arabic}(?:[\p{Arabic}\p{M}\u0640\u200c ]*[\p{Arabic}\p{M}])?)"
    r"|(?P<Hebr>\p{Hebrew}(?:[\p{Hebrew}\p{M} ]*[\p{Hebrew}\p{M}])?)"
    r"|(?P<other>[^\p{Arabic}\p{Hebrew}]+)"
)


class _Run(NamedTuple):
    """A stretch of text in one font and direction."""

    text: str
    face: str
    script: str | None


@lru_cache(maxsize=128)
def legible(text: str, longest: int = _LONGEST_NAME) -> str:
    """What can be drawn of somebody's own text. It may be nothing."""
    text = without_controls(text[:1000])
    text = _TOO_MANY_MARKS.sub(r"\1", unicodedata.normalize("NFC", text))
    characters = [found[:12] for found in _CHARACTER.findall(text) if face_for(found[:12], True)]
    text = " ".join("".join(characters[:longest]).split())
    return text + "…" * (len(characters) > longest) if _VISIBLE.search(text) else ""


@lru_cache(maxsize=512)
def fit(text: str, size: int, bold: bool, width: int, height: int) -> tuple[tuple[str, ...], int]:
    """The lines and the size at which the text fits a box, in pixels."""
    size = max(1, min(size, int(height / LINE_HEIGHT)))
    for smaller in (max(1, round(size * share)) for share in (1, 0.9, 0.8, _SMALLEST)):
        room = max(1, int(height / (smaller * LINE_HEIGHT)))
        lines = _wrap(text, smaller, bold, width)
        if len(lines) <= room and all(measure(line, smaller, bold) <= width for line in lines):
            return tuple(_balanced(lines, smaller, bold, width)), smaller
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    return tuple(_cut(line, smaller, bold, width) for line in lines), smaller


def measure(text: str, size: int, bold: bool) -> int:
    times = _enlargement(size)
    return math.ceil(sum(_extent(run, size * times) for run in _runs(text, bold)) / times)


@kept
def line(text: str, size: int, bold: bool, color: str) -> Surface:
    extent, times = (max(1, measure(text, size, bold)), int(size * LINE_HEIGHT)), _enlargement(size)
    surface = Surface((extent[0] * times, extent[1] * times), pygame.SRCALPHA)
    surface.fill((*pygame.Color(color)[:3], 0))
    _write(surface, text, size * times, bold, color)
    return pygame.transform.smoothscale(surface, extent) if times > 1 else surface


def _enlargement(size: int) -> int:
    """Small text is drawn large and scaled down, as hinting would space its letters unevenly."""
    return 2 if size < 28 else 1


def _write(surface: Surface, text: str, size: int, bold: bool, color: str) -> None:
    left = 0
    for run in _runs(text, bold):
        if width := _extent(run, size):
            face = _font(run.face, size, run.script)
            drawn = face.render(run.text, True, color)
            if _is_bitmap(run.face):
                surface.blit(pygame.transform.smoothscale(drawn, (width, size)), (left, size // 8))
            else:
                # Accents that reach above the font push the whole run down.
                tall = drawn.get_height() > face.get_height() and drawn.get_bounding_rect().top == 0
                baseline = face.get_ascent() + tall * (drawn.get_height() - face.get_height())
                surface.blit(drawn, (left, round(size * _BASELINE) - baseline))
            left += width


def _wrap(text: str, size: int, bold: bool, width: int) -> list[str]:
    if measure(text, size, bold) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split(" "):
        if lines and measure(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _balanced(lines: list[str], size: int, bold: bool, width: int) -> list[str]:
    """As many lines, but of much the same length, so that no word is left alone."""
    if len(lines) > 1:
        for share in (0.6, 0.7, 0.8, 0.9):
            if len(even := _wrap(" ".join(lines), size, bold, int(width * share))) == len(lines):
                return even
    return lines


def _cut(text: str, size: int, bold: bool, width: int) -> str:
    """A number at the end stays, since it alone tells twins apart."""
    words = _LAST_NUMBER.sub("", text)
    characters, number = _CHARACTER.findall(words), text[len(words) :]
    while characters and (excess := measure(text, size, bold) - width) > 0:
        del characters[-max(1, excess // (2 * size)) :]
        text = "".join(characters).rstrip(" …") + "…" + number
    return text


@lru_cache(maxsize=256)
def _runs(text: str, bold: bool) -> tuple[_Run, ...]:
    runs: list[_Run] = []
    for stretch in _RIGHT_TO_LEFT.finditer(text):
        script = None if stretch.lastgroup == "other" else stretch.lastgroup
        by_face = groupby(_CHARACTER.findall(stretch[0]), lambda character: face_for(character, bold))
        found = [_Run("".join(characters), face, script) for face, characters in by_face if face]
        runs += reversed(found) if script else found
    return tuple(runs)


def _extent(run: _Run, size: int) -> int:
    width, height = _font(run.face, size, run.script).size(run.text)
    return round(width * size / height) if _is_bitmap(run.face) else width


# Which font draws which character. SDL has no fallback of its own.


def missing_fonts() -> list[str]:
    """The kinds of character that names will be shown without."""
    return [kind for kind, names in _SYSTEM_FONTS.items() if not installed(names)]


@cache
def _bundled(name: str) -> str:
    return str(files("parkplay_assets") / "fonts" / name)


@cache
def installed(names: str) -> str | None:
    with warnings.catch_warnings():  # pygame warns where there is no fontconfig
        warnings.simplefilter("ignore")
        return pygame.font.match_font(names, bold=True)


@lru_cache(maxsize=2048)
def face_for(character: str, bold: bool) -> str | None:
    """The file of the first font that has this character, which may be several code points."""
    needed = _UNSEEN.sub("", character)
    if not needed:
        return None
    if _EMOJI.match(character) and (emoji := installed(_SYSTEM_FONTS["emoji"])) and _covers(emoji, needed):
        return emoji
    for path in (_bundled(_BOLD if bold else _MEDIUM), _bundled(_FALLBACK)):
        if _covers(path, needed):
            return path
    for names in (*_SYSTEM_FONTS.values(), *(f"notosans{script}" for script in _OTHER_SCRIPTS)):
        if (found := installed(names)) and _covers(found, needed):
            return found
    return None


@lru_cache(maxsize=32)
def _font(path: str, size: int, script: str | None = None) -> pygame.Font:
    """Arabic and Hebrew are shaped only when the script is named."""
    pygame.font.init()
    loaded = pygame.Font(path, size)
    if script:
        loaded.set_script(script)
        loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded


def _is_bitmap(path: str) -> bool:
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
