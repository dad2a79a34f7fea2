"""Before a match: the way in, the game, and who is here."""

import math

from parkplay_engine import Rules
from parkplay_engine.for_host import MIN_SEATS

from ...protocol.choices import GAMES
from ...protocol.commands import AddBot, Start
from ...protocol.views import LengthView, PlayerView
from ..controls import Open
from ..layout import Box, around, at_most, beside, columns, grid, rows
from ..paint import EDGE, GROUND, MUTED, RAISED, TEAMS, TEXT, YELLOW
from . import games, joining, trip
from .base import BUTTON_HEIGHT, Button, Page
from .menus import changed_options, is_chosen, length_words, set_length, value_name

_SPREAD = {
    None: (("YS", "R7", "W"), ("GR", "B2", "W4")),
    "ruthless": (("YE", "R+4", "WC"), ("GA", "BD", "W10")),
    "day": (("YS", "RF", "W"), ("GR", "B+1", "W2")),
}


def draw(page: Page) -> None:
    page.fair_from_afar()
    if not page.policy.has_lobby:
        page.brand(at_most(page.layout.stage, height=150))
        return
    ready = len(page.players) >= MIN_SEATS
    add_bot = Button("plus", page.say("button.add_bot"), AddBot())
    start = Button("play", page.say("button.start"), Start(turn=page.view["turn"]), primary=ready)
    if page.layout.round:
        page.buttons(_on_a_disc(page), add_bot, start)
    else:
        box = _on_a_rectangle(page)
        rules = Button("rules", page.say("menu.rules") if box.width > 820 else "", Open("rules"))
        page.buttons(box, add_bot, rules, start)
    page.menu_button()


def _on_a_disc(page: Page) -> Box:
    """The code takes the middle, and all else is cut to the least. Returns the place for the buttons."""
    if page.settings.wifi:
        _codes(page, Box(-430, -416, 860, 496), 34)
        _bays_in_a_grid(page, Box(-510, 86, 1020, 126))
    else:
        _codes(page, Box(-280, -462, 560, 682), 36)
        _bays_at_the_rim(page)
    games.draw(page, Box(-450, 220, 900, 150))
    if _note_is_free(page):
        words = _length_in_a_line(page), *_house_rules(page)
        page.scene.text(" · ".join(words), page.layout.note.move(0, -4), 29, MUTED, bold=False)
    if page.takes_presses:
        page.scene.target(Box(-290, -540, 580, 78), Open("length"), takes_focus=False)
        for way, button in (
            (-1, Button("clock", "", Open("length"))),
            (1, Button("rules", "", Open("rules"))),
        ):
            page.button(button, page.layout.menu.move(104 * way, -10), reach=12)
    return Box(-330, 392, 660, 88)


def _on_a_rectangle(page: Page) -> Box:
    """Returns the place for the buttons."""
    scene, layout = page.scene, page.layout
    if layout.wide:
        stage, tiles = at_most(layout.stage, 2200, 1000).inflate(-30, -20), None
        share = 0.5 if page.settings.wifi or stage.width > 2000 else 0.42
        if page.settings.wifi and stage.width / 4 + 370 < stage.height:  # two codes leave room above them
            tiles, stage = rows(stage, 190, None, gap=8)
        codes, side = columns(stage, stage.width * share, None, gap=50)
        side = at_most(side, 1050)
        if not tiles:
            tiles, side = rows(side, min(280, side.height * 0.3), None, gap=8)
        rules, length, seats, buttons = rows(side, 60, 92, None, BUTTON_HEIGHT, gap=12)
        if _note_is_free(page):
            page.brand(around((layout.note.centerx, layout.menu.centery + 4), layout.note.width, 72))
    else:
        stage = at_most(layout.stage, height=1650).inflate(0, -30)
        parts = rows(stage, 70, None, 210, 50, 92, 232, BUTTON_HEIGHT, gap=12)
        brand, codes, tiles, rules, length, seats, buttons = parts
        page.brand(brand)
    _codes(page, codes, 42)
    games.draw(page, tiles)
    preset = page.room["preset"]
    about = [page.say(f"preset.{preset}.about").rstrip(".")] if preset in GAMES else []
    scene.text(" · ".join(about + _house_rules(page)), rules, 29, MUTED, bold=False)
    _length_row(page, length)
    _bays_in_a_grid(page, seats)
    return buttons


def _note_is_free(page: Page) -> bool:
    return not (page.status.notices or page.waiting_here)


def _codes(page: Page, box: Box, size: float) -> None:
    """The trip, once there is one, goes above them."""
    status, round = page.status, page.layout.round
    if page.room["tally"] or page.room["trip"]["champions"]:
        strip, box = rows(box, min(250, box.height * 0.34), None, gap=4)
        trip.strip(page, strip := at_most(strip, 540 if round else 860))
        if page.room["tally"] and page.takes_presses:
            page.scene.target(strip, Open("tally"))
        size *= 0.75
    if status.url and status.lonely:
        box, hint = rows(box, None, 70 if round else 84)
        page.scene.text(joining.remedy(page), hint, 30, YELLOW, bold=False)
    elif status.url and not round:
        box, hint = rows(box, None, 34)
        address = f"{status.url.removeprefix('http://')}/table"
        page.scene.text(page.say("join.watch_at", address=address), hint, 25, TEXT, bold=False)
    if not round:
        _spread_cards(page, box)
    joining.codes(page, box, size, Open("code"))


def _spread_cards(page: Page, codes: Box) -> None:
    """Cards fan out from behind the code, where there is room beside it."""
    side = min(codes.width, codes.height - 120)
    spare = (codes.width - side) / 2
    if spare > 120 and page.status.url and not page.settings.wifi:
        width = min(spare * 0.6, side * 0.42)
        for hand, cards in zip((-1, 1), _SPREAD[page.look], strict=True):
            for place, card in list(enumerate(cards))[::hand]:
                center = beside(codes.center, hand * (side / 2 + width * (0.42 * place - 0.05)), 9 * place**2)
                page.scene.put(page.card(card, width, hand * (7 + 8 * place)), center)


def _house_rules(page: Page) -> list[str]:
    """What the tiles don't tell."""
    preset = page.room["preset"]
    changed = [] if preset or page.layout.round else changed_options(page.room)
    parts = [] if preset in GAMES else [page.say(f"preset.{preset or 'custom'}")]
    if len(changed) > 2:  # there is no room to name them
        parts.append(page.say("rules.changed", count=len(changed)))
    else:
        parts += (_rule(page, option) for option in changed)
    if page.room["timer"]:
        parts.append(page.say("rule.timer.seconds", count=page.room["timer"]))
    return parts


def _rule(page: Page, option: str) -> str:
    name = page.say(f"rule.{option}")
    return name if page.room["rules"][option] is True else f"{name}: {value_name(page, option)}"


# How long the match should be


def _length_row(page: Page, row: Box) -> None:
    """One round, the timed matches and one score. Pressing the chosen one opens the whole list."""
    if not page.takes_presses:
        page.scene.text(_length_in_a_line(page), row, 40)
        return
    chosen = _chosen_length(page)
    score = chosen["target"] if chosen["target"] and not chosen["minutes"] else Rules().target
    offered = [one for one in page.room["lengths"] if one["minutes"] or one["target"] in (0, score)]
    shares = [3 if length_words(page, length)[1] else 2.2 for length in offered]  # a second line needs room
    unit = (row.width - 8 * (len(offered) - 1)) / sum(shares)
    for length, cell in zip(offered, columns(row, *(unit * share for share in shares), gap=8), strict=True):
        _length_chip(page, length, cell, length is chosen)


def _length_in_a_line(page: Page) -> str:
    chosen = _chosen_length(page)
    return (" " if chosen["minutes"] else " · ").join(filter(None, length_words(page, chosen)))


def _chosen_length(page: Page) -> LengthView:
    return next(length for length in page.room["lengths"] if is_chosen(page.room, length))


def _length_chip(page: Page, length: LengthView, box: Box, chosen: bool) -> None:
    page.scene.panel(box, TEXT if chosen else RAISED, 22, None if chosen else EDGE)
    page.scene.target(box, Open("length") if chosen else set_length(length))
    name, about = length_words(page, length)
    above, below = rows(box.inflate(-14, -16), None, 30 * bool(about))
    page.scene.text(name, above, 30, GROUND if chosen else TEXT)
    if about:
        page.scene.text(about, below, 23, EDGE if chosen else MUTED, bold=False)


# Parking bays: one for each player, and one to spare


def _bay_count(page: Page) -> int:
    return min(page.room["most_seats"], max(4, len(page.players) + 1))


def _bays_in_a_grid(page: Page, box: Box) -> None:
    places = _bay_count(page)
    across = places if places <= 4 or page.layout.round else 3
    places = min(page.room["most_seats"], across * math.ceil(places / across))
    box = at_most(box, max(across * 350, 860), math.ceil(places / across) * 270)
    _bays(page, grid(box, places, across, gap=8))


def _bays_at_the_rim(page: Page) -> None:
    """Down both sides of a round screen, which leaves its middle to the code."""
    down = math.ceil(_bay_count(page) / 2)
    column = at_most(Box(308, -322, 180, 528), height=down * 220)
    right = rows(column, *[None] * down, gap=8)
    bays = [side for bay in right for side in (bay.move(-2 * bay.centerx, 0), bay)]
    _bays(page, bays[: page.room["most_seats"]])


def _bays(page: Page, bays: list[Box]) -> None:
    for player, bay in zip(page.players, bays, strict=False):
        _bay(page, player, bay)
    for bay in bays[len(page.players) :]:
        if page.takes_presses:
            page.scene.outline(bay, EDGE, 26, 3)
        page.scene.icon("players", bay.center, min(bay.size) * 0.36, EDGE)


def _bay(page: Page, player: PlayerView, bay: Box) -> None:
    scene, about = page.scene, _about(page, player)
    team, ink = None if player["team"] is None else TEAMS[player["team"]], TEXT
    if page.takes_presses:
        scene.panel(bay, RAISED, 26, team or EDGE)
        scene.target(bay, Open("remove", player["id"]))
    elif team:  # with no edge to show it
        ink = team
    if listed := bay.width > 1.9 * bay.height:
        inside, size = bay.inflate(-24, -6), 34.0
        car, name = columns(inside, min(inside.height * 1.3, inside.width * 0.44), None, gap=10)
        name, detail = at_most(name, height=46), Box()
    else:
        inside = at_most(bay.inflate(-12, -12), height=bay.width * 0.7 + 84)
        size = min(36, 18 + inside.height * 0.1, inside.width / 3.4)
        car, name, detail = rows(inside, None, size * 1.3, size * (inside.height > 160))
    _park(page, player, car)
    scene.text(page.name(player), name, size, MUTED if player["away"] else ink, align=-1 if listed else 0)
    if about and detail.height:
        scene.text(about, detail, size * 0.76, MUTED, bold=False)


def _park(page: Page, player: PlayerView, box: Box) -> None:
    length = min(box.width, box.height * 1.28)
    page.racer(player, box.center, length)
    if player["id"] == page.room["host"]:
        page.scene.icon("crown", beside(box.center, -0.38, -0.24, length), length * 0.26)


def _about(page: Page, player: PlayerView) -> str | None:
    if standing := page.standing(player):
        return standing
    if player["little"]:
        return page.say("player.little")
    if player["bot"]:
        return page.say(f"level.{player['bot']}")
    return page.say("player.host") if player["id"] == page.room["host"] else None
