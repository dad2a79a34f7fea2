"""A round in play: the piles in the middle, the seats round them, and the car on the road outside."""

import math

import pygame

from parkplay_engine.for_host import COLOR_OF, RANK_OF

from ...art import PAINT
from ...protocol.views import EventView, TableView
from ..layout import Point, around, beside, between, clamp, ease, rows
from ..paint import EDGE, MUTED, RAISED, RED, TEXT, YELLOW, sprites
from ..paint.scenery import round_the_table
from ..seating import CAR_LENGTH, DISCARD_WIDTH, DRAW_PILE_WIDTH, SIGN_WIDTH, Middle, Seating, seating_of
from ..timeline import OTHER_SIDE, PENALTIES, Discard
from . import moments
from .base import Page
from .players import Seats

_COLOR_CHANGE = 0.25  # seconds
_TWILIGHT_WIDTH = 110
_LONGEST_STACK = 36  # cards that are shown
_PUFFS = 5
_ARROWS_APART = 110
# Kinds of event that begin a move. The rest follow from one.
_OPENERS = ("deal", "play", "color", "draw", "pass", "uno", "catch", "challenge_won", "challenge_lost")


def draw(page: Page) -> None:
    scene, count = page.scene, len(page.players)
    table, pile = page.timeline.table(page.now), page.timeline.pile(page.now)
    seating = seating_of(page.layout, count)
    middle, seats = seating.middle, Seats(page, seating, table, moments.skipped(page))
    _backdrop(page, pile)
    if middle.label and middle.note:  # a round screen's rim is taken by the road and the seats
        scene.label, scene.note, scene.banner = middle.label, middle.note, middle.caption.inflate(0, 12)
    _car(page, seating, pile[-1].color if pile else None)
    _stack(page, seating, table)
    moments.bursts(page, seating)
    _draw_pile(page, middle, table)
    _discards(page, middle, pile)
    on_top = moments.seats_in_the_spotlight(page.running)
    for seat in range(count):
        if seat not in on_top:
            seats.draw(seat)
    moments.Flights(page, seating).draw()
    moments.signs(page, seating)
    _caption(page, middle)
    moments.parades(page, seating)
    for seat in sorted(on_top):
        seats.draw(seat)


def _backdrop(page: Page, pile: list[Discard]) -> None:
    """With a two-sided deck the other side's is kept ready, and a Flip sweeps it across the screen."""
    scene, swept, coming = page.scene, page.swept, OTHER_SIDE[page.sky_side]
    scenery = round_the_table(page.layout, len(page.players))._replace(place=page.place)
    light = _light(page, pile)
    scene.set_backdrop(scenery, page.sky, light)
    if page.look in OTHER_SIDE:
        scene.set_spare(scenery, coming, light if swept else page.policy.accent, swept)
    if swept:
        width, height, _ = page.layout.screen
        glow = sprites.twilight(scene.px(_TWILIGHT_WIDTH), height, coming)
        scene.put(glow, scene.to_units((width * swept, height / 2)), alpha=clamp(12 * min(swept, 1 - swept)))


def _color_change(page: Page, pile: list[Discard]) -> float:
    """How far the last change of color has got."""
    if len(pile) < 2 or pile[-2].color == pile[-1].color:
        return 1
    return page.timeline.motion(clamp((page.now - pile[-1].lands) / _COLOR_CHANGE))


def _light(page: Page, pile: list[Discard]) -> pygame.Color:
    """The backdrop's color. It changes in a few steps, as each step repaints the whole screen."""
    accent = page.policy.accent
    lights = [accent] * 2 + [PAINT.get(discard.color or "", accent) for discard in pile]
    return pygame.Color(lights[-2]).lerp(lights[-1], min(1, (int(3 * _color_change(page, pile)) + 1) / 3))


def _draw_pile(page: Page, middle: Middle, table: TableView) -> None:
    scene, size, center, left = page.scene, middle.size, middle.draw_pile, table["draw_pile"]
    top = back = page.card("back", DRAW_PILE_WIDTH * size)
    if hidden := table["next_back"]:
        top = sprites.card(hidden, scene.px(DRAW_PILE_WIDTH * size), 0, OTHER_SIDE[table["side"]])
    for layer in reversed(range(min(4, 1 + left // 12))):
        card = page.turning(back if layer else top)
        scene.put(card, beside(center, -layer, layer * 4 - 8, size), "card", 1 if left else 0.2)
    label = around(beside(center, 0, 98, size), 110 * size, 42 * size)
    page.pill(str(left), label, 28 * size, RAISED, MUTED, EDGE)
    if table["facing"]:
        badge = around(beside(center, 0, 30 if hidden else -10, size), 136 * size, 92 * size)
        page.pill(moments.plus(table["penalty"]), badge, 56 * size, RED, TEXT, TEXT)


def _discards(page: Page, middle: Middle, pile: list[Discard]) -> None:
    """With the sign and the name of the color in force."""
    scene, size = page.scene, middle.size
    for discard in pile:
        card = page.turning(page.card(discard.card, DISCARD_WIDTH * size, discard.tilt))
        scene.put(card, middle.center, "card")
    if pile and (color := pile[-1].color):
        sign = sprites.color_sign(color, scene.px(SIGN_WIDTH * size))
        scene.put(sign, middle.sign, zoom=1 + 0.4 * math.sin(math.pi * _color_change(page, pile)))
        name = around(beside(middle.sign, 0, 82, size), 122 * size, 44 * size)
        scene.text(page.say(f"color.{color}"), name, 34 * size)


# The caption, which says what just happened


def _caption(page: Page, middle: Middle) -> None:
    """The last move that has been shown, and the last thing that came of it."""
    events = page.timeline.shown_moves(page.view["events"], page.now)
    start = max(len(events) - 1, 0)
    while start and events[start]["kind"] not in _OPENERS and events[start - 1]["kind"] != "pending":
        start -= 1
    move = events[start:]
    if len(move) == 1 and start and events[start - 1]["kind"] == "jump_in":
        move = events[start - 1 :]
    told = move[:1] + move[1:][-1:]
    for row, event, color in zip(rows(middle.caption, None, None), told, (TEXT, YELLOW), strict=False):
        page.scene.text(_sentence(page, event), row, 32 * middle.size, color)


def _sentence(page: Page, event: EventView) -> str:
    kind: str = event["kind"]
    words: dict[str, object] = {"count": event.get("cards", 0)}
    if "seat" in event:
        words["name"] = page.name(page.players[event["seat"]])
    if "target" in event:
        words["target"] = page.name(page.players[event["target"]])
    if "color" in event:
        words["color"] = page.say(f"color.{event['color']}")
    if "card" in event:
        words["card"] = _card_name(page, event["card"])
        if kind == "play" and not COLOR_OF[event["card"]] and "color" in event:
            kind = "play_wild"
    if kind == "pending" and "color" in event:
        kind = "pending_color"
    return page.say(f"event.{kind}", **words)


def _card_name(page: Page, card: str) -> str:
    if RANK_OF[card].isdigit():
        return page.say(f"card.{COLOR_OF[card]}", number=RANK_OF[card])
    return page.say(f"card.{card}")


# The little car, which shows whose turn it is and which way play goes


def _car(page: Page, seating: Seating, color: str | None) -> None:
    now, length = page.now, seating.road.width * CAR_LENGTH
    for cue in page.animated:
        if cue.kind == "reverse" and now >= cue.hit:
            _arrows(page, seating, seating.stops[cue.subject], cue.recovery(now))
    _exhaust(page, seating)
    place, heading = _car_at(page, seating, now)
    page.scene.put(sprites.car(color, page.scene.px(length), page.sky != "day"), place, turn=-heading % 360)


def _car_at(page: Page, seating: Seating, time: float) -> tuple[Point, float]:
    """Its place and heading. It swerves inward as it turns round."""
    position, facing = page.timeline.car(time)
    swerve = seating.road.width * CAR_LENGTH * 0.2 * (1 - facing**2)
    place, heading = seating.road.at(seating.distance(position), inward=swerve)
    return place, heading + 90 * (1 - facing)


def _stack(page: Page, seating: Seating, table: TableView) -> None:
    """The car tows a pending penalty from seat to seat, card for card, until somebody takes it."""
    assert page.view["table"]
    scene, road, held = page.scene, seating.road, table["penalty"]
    position, facing = page.timeline.car(page.now)
    added = next((cue for cue in page.animated if cue.kind == "pending" and page.now < cue.hit), None)
    settled = [] if page.view["table"]["facing"] else [cue for cue in page.animated if cue.kind in PENALTIES]
    count = min(_LONGEST_STACK, added.event["cards"] if added else held)
    step = min(road.width * 0.6, road.length * 0.5 / _LONGEST_STACK)
    for number in reversed(range(count)):
        behind = road.width * (CAR_LENGTH / 2 + 1.2) + step * number
        place, heading = road.at(seating.distance(position) - facing * behind)
        if added and number >= held:
            place = between(seating.middle.center, place, ease(added.build_up(page.now)))
        elif settled:
            if (share := settled[0].build_up(page.now)) == 1:
                return
            place = between(place, seating.hand(settled[0].subject), share**2)
        tilt = (round(heading / 10) * 10 + 90) % 180 - 90 + (-5, 5)[number % 2]
        scene.put(sprites.card("back", scene.px(road.width * 0.68), tilt, page.look, TEXT), place)
    if table["facing"] and not settled:
        place, _ = road.at(seating.distance(position) - facing * road.width * (CAR_LENGTH / 2 + 0.55))
        scene.put(sprites.stamp(moments.plus(held), scene.px(road.width * 0.56), RED, TEXT), place)


def _exhaust(page: Page, seating: Seating) -> None:
    """Puffs stay where the car's tail was, if it was moving."""
    every, pose, length = 0.07, page.timeline.car, seating.road.width * CAR_LENGTH
    if not page.timeline.driving(page.now):
        return
    for puff in range(_PUFFS):
        time = (page.now // every - puff) * every
        if pose(time) != pose(time - every):
            (x, y), heading = _car_at(page, seating, time)
            tail, age = math.radians(heading), (page.now - time) / (every * _PUFFS)
            place = (x - math.cos(tail) * length * 0.5, y - math.sin(tail) * length * 0.5)
            page.scene.put(sprites.halo(page.scene.px(length * 0.5), TEXT), place, alpha=0.6 * (1 - age))


def _arrows(page: Page, seating: Seating, origin: float, progress: float) -> None:
    """After a Reverse, they light up once round the road, in the new direction."""
    assert page.view["table"]
    road, direction = seating.road, page.view["table"]["direction"]
    count = round(road.length / _ARROWS_APART)
    for arrow in range(1, count):
        if 0 < (lit := (progress * 1.6 - arrow / count) / 0.6) < 1:
            place, heading = road.at(origin + direction * road.length * arrow / count)
            heading = round((heading + 180 * (direction < 0)) / 10) % 36 * 10
            arrow_picture = sprites.chevron(page.scene.px(road.width), YELLOW, heading)
            page.scene.put(arrow_picture, place, alpha=min(1, 3 * (1 - lit)))
