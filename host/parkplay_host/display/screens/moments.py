"""What moves over the table: cards in the air, and the signs of the big moments."""

import math

import pygame
from pygame import Surface

from parkplay_engine import COLORS

from ..layout import Point, beside, between, clamp, ease, glide
from ..paint import BLUE, GREEN, GROUND, RED, TEXT, YELLOW, sprites
from ..seating import DISCARD_WIDTH, DRAW_PILE_WIDTH, Seating, sign_place
from ..timeline import Cue, tilt_of
from .base import Page, scatter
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
}
_FROM_THE_PILE = ("penalty", "pending", "skip", "reverse", "run")
_WITH_A_SIGN = (*_FROM_THE_PILE, *_SHOUTS, "uno")
_INKED = 0.86  # of a sign's picture, across and down. It is tilted, so its corners are empty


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
            case "reshuffle":
                self._stream(middle.center, middle.draw_pile, _MOST_FLYING, cue.progress(now))
            case "swap" if share < 1:
                self._pass_hand(seat, cue.subject, share)
                self._pass_hand(cue.subject, seat, share)
            case "rotate" if share < 1:
                assert self._page.view["table"]
                for giver in range(seats := len(self._page.players)):
                    self._pass_hand(giver, (giver + self._page.view["table"]["direction"]) % seats, share)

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
        card = sprites.card(
            cue.event["card"], self._page.scene.px(DISCARD_WIDTH * self._middle.size), tilt_of(cue.event)
        )
        self._page.scene.put(card, place, zoom=zoom, turn=turn)

    def _stream(self, start: Point, end: Point, cards: int, progress: float) -> None:
        cards = min(cards, _MOST_FLYING)
        for number in range(cards):
            self._fly_face_down(start, end, (progress - 0.42 * number / cards) / 0.58)

    def _fly_face_down(self, start: Point, end: Point, progress: float) -> None:
        if 0 < progress < 1:
            share = 1 - (1 - progress) ** 2
            step = int(share * 8)  # few enough poses to keep them all
            width = self._page.scene.px((DRAW_PILE_WIDTH - 7 * step) * self._middle.size)
            self._page.scene.put(sprites.card("back", width, 5 * step), between(start, end, share))

    def _pass_hand(self, giver: int, taker: int, progress: float) -> None:
        share = glide(progress)
        start, end = pygame.Vector2(self._seating.hand(giver)), pygame.Vector2(self._seating.hand(taker))
        place = start.lerp(end, share) + (end - start).rotate(90) * 0.14 * math.sin(math.pi * share)
        fan = sprites.fan(5, self._page.scene.px(FAN_CARD_WIDTH * 1.6 * self._seating.size))
        self._page.scene.put(fan, (place.x, place.y))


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
        elif cue.kind in ("uno", "out"):
            scatter(scene, seating.face(cue.subject), 480 * seating.size, COLORS, cue.recovery(now), 24)


def signs(page: Page, seating: Seating) -> None:
    """A sign flies to a player, slams down beside their seat, and fades. A later one for them replaces it."""
    cues = [cue for cue in page.running if cue.kind in _WITH_A_SIGN]
    for place, cue in enumerate(cues):
        if not any(later.subject == cue.subject and page.now >= later.hit for later in cues[place + 1 :]):
            _slam(page, seating, cue)


def _sign(page: Page, seating: Seating, cue: Cue) -> Surface:
    def px(units: float) -> int:
        return page.scene.px(units * min(1.3, seating.middle.size))

    match cue.kind:
        case "penalty" | "pending":
            return sprites.stamp(f"+{cue.event['cards']}", px(124), RED, TEXT)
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
    sign, now = _sign(page, seating, cue), page.now
    width, height = (side * _INKED / page.layout.scale for side in sign.get_size())
    place, zoom = sign_place(page.layout, len(page.players), cue.subject, (width, height))
    if (share := cue.build_up(now)) < 1:
        start = seating.face(cue.event["seat"])
        if cue.kind in _FROM_THE_PILE:
            start = seating.middle.center
        spin = 270 * (1 - share) * (cue.kind == "reverse")
        zoom *= 0.15 + 1.1 * share**2
        page.scene.put(sign, between(start, place, ease(share)), zoom=zoom, turn=spin)
        return
    since, fading = now - cue.hit, clamp((now - cue.end) / 0.25 + 1)
    if cue in page.animated:
        bounce = 0.25 * math.cos(since * 22) * max(0, 1 - since / 0.3) ** 2
        zoom *= 1 + bounce - 0.3 * fading
    page.scene.put(sign, place, alpha=1 - fading, zoom=zoom)
