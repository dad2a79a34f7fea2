"""The menus that change the head unit's settings: language, motion, sound card and the Wi-Fi's code."""

from dataclasses import replace

from ...common.catalog import LANGUAGE_NAMES
from ...settings import Wifi
from ..controls import ERASE, Back, Change, Open, SetUp, Type, WifiDraft
from ..layout import Box, at_most, columns, rows
from ..paint import EDGE, GROUND, MUTED, RAISED, TEXT, YELLOW
from ..paint.lettering import legible, measure
from .base import Button, Page
from .tiles import Tile

# Each layer of the keyboard, under the label of the key that leads to it
_LAYERS = {
    "abc": ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm_.’"),
    "ABC": ("1234567890", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM_.’"),
    "#+=": ("1234567890", "!@#$%^&*()", "+=/\\|?:;,~", "[]{}<>'\"`€"),
    "äéñ": ("äöüßëïàâáç", "éèêíîóôúùñ", "ÄÖÜÀÁÉÈÇÑÓ", "ûœæøåãõ¿¡°"),
}


def main_tiles(page: Page) -> list[Tile]:
    say, settings = page.say, page.settings
    wifi = settings.wifi
    card = legible(settings.sound_card or "", 24) or say("sound.default")
    draft = WifiDraft(wifi.name, wifi.password) if wifi else WifiDraft()
    motion = Change("reduced_motion", not settings.reduced_motion)
    return [
        Tile(say("menu.language"), Open("language"), "language", about=LANGUAGE_NAMES[settings.language]),
        Tile(
            say("menu.motion"),
            motion,
            "pace",
            about=say("rule.on" if settings.reduced_motion else "rule.off"),
        ),
        Tile(say("menu.sound_card"), Open("sound_card"), "sound", about=card),
        Tile(say("menu.wifi"), draft, "wifi", about=legible(wifi.name, 24) if wifi else say("wifi.none")),
        Tile(say("button.set_up"), SetUp(), "plug", about=say("menu.set_up")),
    ]


def language_tiles(page: Page) -> list[Tile]:
    return [
        Tile(name, Change("language", code), chosen=code == page.settings.language)
        for code, name in LANGUAGE_NAMES.items()
    ]


def sound_card_tiles(page: Page) -> list[Tile]:
    """Choosing one plays a sound on it, so that the right one can be found by ear."""
    cards, chosen = page.controls.speaker.cards, page.settings.sound_card
    return [
        Tile(page.say("sound.default"), Change("sound_card", None), chosen=chosen not in cards),
        *(
            Tile(legible(name, 60) or "?", Change("sound_card", name), chosen=name == chosen)
            for name in cards
        ),
    ]


def wifi_form(page: Page) -> None:
    draft, layout = page.controls.wifi, page.layout
    stage = at_most(layout.stage, 1400, 1000)
    head, fields, note, keys = rows(stage, 88, 104 if layout.wide else 196, 46, None, gap=10)
    back, heading, save = columns(head, 88, None, 290, gap=8)
    page.button(Button("back", "", Back()), back)
    page.scene.text(page.say("menu.wifi"), heading.inflate(-30, 0), 54, align=-1)
    problem = _problem(draft, has_hotspot=page.settings.installed)
    if not problem:
        wifi = Wifi(name=draft.name, password=draft.password) if draft.name else None
        page.button(Button("check", page.say("button.save"), Change("wifi", wifi), primary=True), save)
    page.scene.text(page.say(problem or "wifi.about"), note, 28, YELLOW if problem else MUTED, bold=False)
    name, password = (columns if layout.wide else rows)(fields, None, None, gap=10)
    _field(page, "wifi.name", draft.name, name, replace(draft, at_password=False))
    _field(page, "wifi.password", draft.password, password, replace(draft, at_password=True))
    _keyboard(page, draft, keys)


def _problem(draft: WifiDraft, has_hotspot: bool) -> str | None:
    """By the limits of Wi-Fi itself. An installed unit's hotspot follows the code, and is never open."""
    if len(draft.name.encode()) > 32:
        return "wifi.long_name"
    if not draft.name or not (draft.password or has_hotspot):
        return None
    if not 8 <= len(draft.password) <= 64 - has_hotspot:
        return "wifi.password_length"
    return "wifi.password_letters" if has_hotspot and not draft.password.isascii() else None


def _field(page: Page, label: str, text: str, box: Box, chosen: WifiDraft) -> None:
    scene, is_active = page.scene, chosen == page.controls.wifi
    scene.panel(box, GROUND, 20, YELLOW if is_active else EDGE)
    scene.target(box, chosen)
    title, line = rows(box.inflate(-36, -12), 30, None)
    scene.text(page.say(label), title, 24, MUTED, bold=False, align=-1)
    shown = legible(text.replace(" ", "·"), 64) + "|" * is_active
    while len(shown) > 1 and measure(shown, scene.px(36), True) > scene.px(line.width):
        shown = shown[1:]  # the end is where the typing is
    if shown:
        scene.text(shown, line, 36, align=-1)


def _keyboard(page: Page, draft: WifiDraft, box: Box) -> None:
    *lines, last = rows(box, *[None] * 5, gap=6)
    for letters, line in zip(_LAYERS[draft.layer], lines, strict=True):
        for letter, cell in zip(letters, columns(line, *[None] * len(letters), gap=6), strict=True):
            _key(page, letter, cell, Type(letter))
    side = last.width * 0.14
    *switches, space, erase = columns(last, *[side] * len(_LAYERS), None, side, gap=6)
    for layer, cell in zip(_LAYERS, switches, strict=True):
        _key(page, layer, cell, replace(draft, layer=layer), lit=layer == draft.layer)
    _key(page, page.say("wifi.space"), space, Type(" "))
    _key(page, "", erase, Type(ERASE))
    page.scene.icon("erase", erase.center, 50)


def _key(page: Page, label: str, box: Box, action: Type | WifiDraft, lit: bool = False) -> None:
    page.scene.panel(box, TEXT if lit else RAISED, 16, EDGE)
    page.scene.target(box, action)
    if label:
        size = 40 if len(label) == 1 else 30
        page.scene.text(label, box.inflate(-8, -8), size, GROUND if lit else TEXT)
