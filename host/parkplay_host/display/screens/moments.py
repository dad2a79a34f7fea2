"""What moves over the table: cards in the air, and the signs of the big moments."""

import math

import pygame
from pygame import Surface

from parkplay_engine import COLORS

from ...art import PAINT
from ..layout import Point, beside, between, clamp, ease, glide
from ..paint import BLUE, GREEN, GROUND, RAISED, RED, TEXT, YELLOW, sprites
from ..seating import DISCARD_WIDTH, DRAW_PILE_WIDTH, Seating, sign_place
from ..timeline import WINS, Cue, tilt_of
from .base import Page, character_of, scatter
from .players import FAN_CARD_WIDTH

_MOST_FLYING = 8
_STREAM_SECONDS = 0.7

# The words that are shouted, with their ground and ink.
_SHOUTS = {
    "jump_in": (BLUE, TEXT),
    "catch": (RED, TEXT),
    "forgot": (RED, TEXT),
    "challenge_won": (RED, TEXT),
    "challenge_lost": (GREEN, GROUND),
    "skip_all": (BLUE, TEXT),
    "last_left": (YELLOW, GROUND),
}
_FROM_THE_PILE = ("penalty", "pending", "roulette", "skip", "reverse", "run", "discard_all")
_WITH_A_SIGN = (*_FROM_THE_PILE, *_SHOUTS, "uno", "one_by_one", "knockout")
_SPINS = {"reverse": 270, "roulette": 540}  # degrees on the way to the seat
_INKED = 0.86  # of a sign's picture, across and down. It is tilted, so its corners are empty


def plus(cards: int) -> str:
    """A penalty with no number goes on until a color comes."""
    return f"+{cards or '?'}"


class Flights:
    """Cards in the air: dealt, played, drawn and passed on."""

    def __init__(self, page: Page, seating: Seating) -> None:
        self._page, self._seating, self._middle = page, seating, seating.middle

    def draw(self) -> None:
        for cue in self._page.animated:
            if cue.is_move:
                self._flight(cue, self._page.now)

    def _flight(self, cue: Cue, now: float) -> None:
        middle, seat, share = self._middle, cue.event.get("seat", 0), cue.build_up(now)
        match cue.kind:
            case "deal" if share < 1:
                self._deal(cue, share)
            case "play" if share < 1:
                self._throw(cue, self._seating.hand(seat), 0.3, share)
            case "wild" if share < 1:
                self._raise_and_slam(cue, self._seating.hand(seat), share)
            case "draw" | "penalty":
                progress = (now - cue.hit + 0.2) / _STREAM_SECONDS
                self._stream(middle.draw_pile, self._seating.hand(seat), cue.event["cards"], progress)
            case "one_by_one" if share < 1:
                self._fly_face_down(middle.draw_pile, self._seating.hand(seat), cue.dealt(now) % 1)
            case "discard_all":
                self._stream(self._seating.hand(seat), middle.center, cue.event["cards"], share, grow=True)
            case "knockout" if share == 1:
                self._blow_away(self._seating.hand(seat), cue.recovery(now) * 1.6)
            case "reshuffle":
                self._stream(middle.center, middle.draw_pile, _MOST_FLYING, cue.progress(now))
            case "swap" if share < 1:
                self._pass_hand(seat, cue.subject, share)
                self._pass_hand(cue.subject, seat, share)
            case "rotate" if share < 1:
                ring = seats_in_turn(self._page, seat)
                for giver, taker in zip(ring, ring[1:] + ring[:1], strict=True):
                    self._pass_hand(giver, taker, share)

    def _deal(self, cue: Cue, progress: float) -> None:
        seats = len(self._page.players)
        cards = seats * self._page.room["rules"]["hand_size"]
        for number in range(cards):
            flight = (progress - 0.62 * number / cards) / 0.16
            seat = (cue.event["seat"] + 1 + number) % seats
            self._fly_face_down(self._middle.draw_pile, self._seating.hand(seat), flight)
        if progress > 0.78:
            self._throw(cue, self._middle.draw_pile, 0.6, (progress - 0.78) / 0.22)

    def _throw(self, cue: Cue, start: Point, zoom: float, progress: float) -> None:
        share = 1 - (1 - progress) ** 2
        zoom += (1 - zoom) * share + 0.22 * math.sin(math.pi * share)
        self._card(cue, between(start, self._middle.center, share), zoom, 70 * (1 - share))

    def _raise_and_slam(self, cue: Cue, start: Point, progress: float) -> None:
        """The card hangs over the table while the four colors circle it."""
        rise, fall, size = ease(progress / 0.45), clamp((progress - 0.85) / 0.15) ** 2, self._middle.size
        place = between(start, beside(self._middle.center, 0, -20 * (1 - fall), size), rise)
        for number, color in enumerate(COLORS):
            angle = math.tau * (number / 4 + progress * 0.6)
            spot = beside(place, math.cos(angle), math.sin(angle), 235 * size * rise * (1 - fall))
            self._page.scene.art(f"suit/{color}", spot, 84 * size, rise)
        self._card(cue, place, 0.3 + rise - 0.3 * fall, 200 * (1 - rise))

    def _card(self, cue: Cue, place: Point, zoom: float, turn: float) -> None:
        card = self._page.card(cue.event["card"], DISCARD_WIDTH * self._middle.size, tilt_of(cue.event))
        self._page.scene.put(card, place, zoom=zoom, turn=turn)

    def _stream(self, start: Point, end: Point, cards: int, progress: float, grow: bool = False) -> None:
        cards = min(cards, _MOST_FLYING)
        for number in range(cards):
            self._fly_face_down(start, end, (progress - 0.42 * number / cards) / 0.58, grow)

    def _blow_away(self, hand: Point, progress: float) -> None:
        size = self._seating.size
        for number in range(2 * _MOST_FLYING * (progress < 1)):
            angle, far = math.tau * number * 0.382, (440, 330, 220)[number % 3] * size * ease(progress)
            card = self._page.card("back", FAN_CARD_WIDTH * size, (number + int(progress * 9)) % 6 * 30 - 90)
            place = beside(hand, math.cos(angle), math.sin(angle) + 0.5 * progress**2, far)
            self._page.scene.put(card, place, alpha=clamp((1 - progress) * 4))

    def _fly_face_down(self, start: Point, end: Point, progress: float, grow: bool = False) -> None:
        if 0 < progress < 1:
            share = 1 - (1 - progress) ** 2
            step = 7 - int(share * 8) if grow else int(share * 8)  # few enough poses to keep them all
            card = self._page.card("back", (DRAW_PILE_WIDTH - 7 * step) * self._middle.size, 5 * step)
            self._page.scene.put(card, between(start, end, share))

    def _pass_hand(self, giver: int, taker: int, progress: float) -> None:
        share = glide(progress)
        start, end = pygame.Vector2(self._seating.hand(giver)), pygame.Vector2(self._seating.hand(taker))
        place = start.lerp(end, share) + (end - start).rotate(90) * 0.14 * math.sin(math.pi * share)
        fan = sprites.fan(5, self._page.scene.px(FAN_CARD_WIDTH * 1.6 * self._seating.size), self._page.look)
        self._page.scene.put(fan, (place.x, place.y))


def seats_in_turn(page: Page, first: int) -> list[int]:
    """Those in play, in the order in which it goes round."""
    seats, out = len(page.players), page.timeline.out(page.now)
    direction = page.timeline.table(page.now)["direction"]
    return [seat for step in range(seats) if (seat := (first + step * direction) % seats) not in out]


def seats_in_the_spotlight(running: list[Cue]) -> set[int]:
    """The seats that something is happening to. They are drawn last, so that nothing can hide them."""
    return {cue.subject for cue in running if cue.kind in (*_WITH_A_SIGN, "out")}


def bursts(page: Page, seating: Seating) -> None:
    """Confetti from under the piles and the seats."""
    scene, now, middle = page.scene, page.now, seating.middle
    for cue in page.animated:
        if cue.kind in ("wild", "color"):
            colors = [cue.event["color"]] if "color" in cue.event else COLORS
            scatter(scene, middle.center, 760 * middle.size, colors, cue.recovery(now), 27)
        elif cue.kind in ("uno", *WINS):
            scatter(scene, seating.face(cue.subject), 480 * seating.size, COLORS, cue.recovery(now), 24)
        elif cue.kind in ("one_by_one", "discard_all"):
            place = middle.center if cue.kind == "discard_all" else seating.hand(cue.subject)
            scatter(scene, place, 480 * middle.size, [cue.event["color"]], cue.recovery(now))


def parades(page: Page, seating: Seating) -> None:
    """What crosses the whole screen: the sun or the moon with a Flip, and a tow truck after a knockout."""
    scene, safe, size = page.scene, page.layout.safe, min(1.3, seating.middle.size)
    if share := page.swept:
        body = sprites.icon("sun" if page.sky_side == "night" else "moon", scene.px(260 * size), TEXT)
        place = ((share - 0.5) * (safe.width + 30), safe.top * (0.1 + 0.55 * math.sin(math.pi * share)))
        scene.put(body, place, alpha=clamp(8 * min(share, 1 - share)))
    for cue in page.animated:
        if cue.kind == "knockout" and page.now >= cue.hit:
            width, share = 460 * size, 2 * clamp(cue.recovery(page.now) * 1.15) - 1
            across = (safe.width + width + 60) / 2 * (0.25 * share + 0.75 * share**3)  # slowest in the middle
            place = (across, seating.middle.center[1] + 40 * size - 5 * abs(math.sin(14 * share)))
            scene.put(sprites.towed(character_of(page.players[cue.subject]), scene.px(width)), place)


def signs(page: Page, seating: Seating) -> None:
    """A sign flies to a player, slams down beside their seat, and fades. A later one for them replaces it."""
    cues = [cue for cue in page.running if cue.kind in _WITH_A_SIGN]
    for place, cue in enumerate(cues):
        if not any(later.subject == cue.subject and page.now >= later.hit for later in cues[place + 1 :]):
            _slam(page, seating, cue)


def skipped(page: Page) -> dict[int, float]:
    """By seat, how far the sign of a Skip Everyone has sprung up. They come in the order of play."""
    found = {}
    for cue in page.running:
        if cue.kind == "skip_all":
            others = seats_in_turn(page, cue.subject)[1:]
            for number, seat in enumerate(others):
                found[seat] = page.timeline.motion((cue.progress(page.now) - 0.5 * number / len(others)) * 7)
    return found


def _sign(page: Page, seating: Seating, cue: Cue, now: float) -> Surface:
    def px(units: float) -> int:
        return page.scene.px(units * min(1.3, seating.middle.size))

    match cue.kind:
        case "penalty":
            return sprites.stamp(f"+{cue.event['cards']}", px(124), RED, TEXT)
        case "pending":  # smaller, as the stack itself must stay in sight
            return sprites.stamp(plus(cue.event["cards"]), px(92), RED, TEXT)
        case "knockout":
            return sprites.stamp(page.say("stamp.knockout"), px(96), RED, TEXT)
        case "one_by_one" if now < cue.hit:
            return sprites.stamp(f"+{int(cue.dealt(now))}", px(96), RAISED, TEXT)
        case "one_by_one" | "discard_all":
            color, sign = cue.event["color"], "+" if cue.kind == "one_by_one" else "\N{MINUS SIGN}"
            ink = GROUND if color == "yellow" else TEXT
            return sprites.stamp(f"{sign}{cue.event['cards']}", px(124), PAINT[color], ink)
        case "roulette":
            return sprites.icon("roulette", px(230), TEXT)
        case "skip":
            return sprites.icon("skip", px(210), TEXT)
        case "reverse":
            return sprites.icon("u_turn", px(210), TEXT)
        case "run":
            assert page.view["table"]
            return sprites.stamp(f"{page.view['table']['top'][1]} +", px(84), BLUE, TEXT)
        case "uno":
            return sprites.stamp("UNO!", px(104), YELLOW, GROUND)
        case _:
            return sprites.stamp(page.say(f"stamp.{cue.kind}"), px(68), *_SHOUTS[cue.kind])


def _slam(page: Page, seating: Seating, cue: Cue) -> None:
    sign, now = _sign(page, seating, cue, page.now), page.now
    width, height = (side * _INKED / page.layout.scale for side in _sign(page, seating, cue, cue.hit).size)
    place, zoom = sign_place(page.layout, len(page.players), cue.subject, (width, height))
    if cue.kind == "one_by_one" and now < cue.hit:  # it counts the cards as they come
        if cue.dealt(now) >= 1:
            page.scene.put(sign, place, zoom=zoom)
        return
    if (share := cue.build_up(now)) < 1:
        start = seating.face(cue.event["seat"])
        if cue.kind in _FROM_THE_PILE:
            start = seating.middle.center
        spin = _SPINS.get(cue.kind, 0) * (1 - share)
        zoom *= 0.15 + 1.1 * share**2
        page.scene.put(sign, between(start, place, ease(share)), zoom=zoom, turn=spin)
        return
    since, fading = now - cue.hit, clamp((now - cue.end) / 0.25 + 1)
    if cue in page.animated:
        bounce = 0.25 * math.cos(since * 22) * max(0, 1 - since / 0.3) ** 2
        zoom *= 1 + bounce - 0.3 * fading
    page.scene.put(sign, place, alpha=1 - fading, zoom=zoom)
