"""Cards in the air: dealt, played, drawn and passed on."""

import math

import pygame

from parkplay_engine import COLORS

from ..layout.geometry import Point, beside, between, clamp, ease
from ..layout.middle import DISCARD_WIDTH, DRAW_PILE_WIDTH
from ..layout.seating import Seating
from ..motion.cue import Cue
from ..motion.timeline import tilt_of
from ..paint import sprites
from .base import Page
from .seat import FAN_CARD_WIDTH

_MOST_FLYING = 8
_STREAM_SECONDS = 0.7


class Flights(Page):
    def draw_on(self, seating: Seating) -> None:
        self.seating, self.middle = seating, seating.middle
        for cue in self.context.timeline.running(self.context.now):
            if cue.is_move:
                self._flight(cue, self.context.now)

    def _flight(self, cue: Cue, now: float) -> None:
        middle, seat, share = self.middle, cue.event.get("seat", 0), cue.build_up(now)
        match cue.kind:
            case "deal" if share < 1:
                self._deal(cue, share)
            case "play" if share < 1:
                self._throw(cue, self.seating.hand(seat), 0.3, share)
            case "wild" if share < 1:
                self._raise_and_slam(cue, self.seating.hand(seat), share)
            case "draw" | "penalty":
                progress = (now - cue.hit + 0.2) / _STREAM_SECONDS
                self._stream(middle.draw_pile, self.seating.hand(seat), cue.event["cards"], progress)
            case "reshuffle":
                self._stream(middle.center, middle.draw_pile, _MOST_FLYING, cue.progress(now))
            case "swap" if share < 1:
                self._pass_hand(seat, cue.subject, share)
                self._pass_hand(cue.subject, seat, share)
            case "rotate" if share < 1:
                assert self.view["table"]
                for giver in range(seats := len(self.players)):
                    self._pass_hand(giver, (giver + self.view["table"]["direction"]) % seats, share)

    def _deal(self, cue: Cue, progress: float) -> None:
        seats = len(self.players)
        cards = seats * self.room["rules"]["hand_size"]
        for number in range(cards):
            flight = (progress - 0.62 * number / cards) / 0.16
            seat = (cue.event["seat"] + 1 + number) % seats
            self._fly_back(self.middle.draw_pile, self.seating.hand(seat), flight)
        if progress > 0.78:
            self._throw(cue, self.middle.draw_pile, 0.6, (progress - 0.78) / 0.22)

    def _throw(self, cue: Cue, start: Point, zoom: float, progress: float) -> None:
        share = 1 - (1 - progress) ** 2
        zoom += (1 - zoom) * share + 0.22 * math.sin(math.pi * share)
        self._card(cue, between(start, self.middle.center, share), zoom, 70 * (1 - share))

    def _raise_and_slam(self, cue: Cue, start: Point, progress: float) -> None:
        """The card hangs over the table while the four colors circle it."""
        rise, fall, size = ease(progress / 0.45), clamp((progress - 0.85) / 0.15) ** 2, self.middle.size
        place = between(start, beside(self.middle.center, 0, -20 * (1 - fall), size), rise)
        for number, color in enumerate(COLORS):
            angle = math.tau * (number / 4 + progress * 0.6)
            spot = beside(place, math.cos(angle), math.sin(angle), 235 * size * rise * (1 - fall))
            self.scene.art(f"suit/{color}", spot, 84 * size, rise)
        self._card(cue, place, 0.3 + rise - 0.3 * fall, 200 * (1 - rise))

    def _card(self, cue: Cue, place: Point, zoom: float, turn: float) -> None:
        card = sprites.card(
            cue.event["card"], self.scene.px(DISCARD_WIDTH * self.middle.size), tilt_of(cue.event)
        )
        self.scene.put(card, place, zoom=zoom, turn=turn)

    def _stream(self, start: Point, end: Point, cards: int, progress: float) -> None:
        cards = min(cards, _MOST_FLYING)
        for number in range(cards):
            self._fly_back(start, end, (progress - 0.42 * number / cards) / 0.58)

    def _fly_back(self, start: Point, end: Point, progress: float) -> None:
        if 0 < progress < 1:
            share = 1 - (1 - progress) ** 2
            step = int(share * 8)  # few enough poses to keep them all
            width = self.scene.px((DRAW_PILE_WIDTH - 7 * step) * self.middle.size)
            self.scene.put(sprites.card("back", width, 5 * step), between(start, end, share))

    def _pass_hand(self, giver: int, taker: int, progress: float) -> None:
        share = progress * progress * (3 - 2 * progress)
        start, end = pygame.Vector2(self.seating.hand(giver)), pygame.Vector2(self.seating.hand(taker))
        place = start.lerp(end, share) + (end - start).rotate(90) * 0.14 * math.sin(math.pi * share)
        fan = sprites.fan(5, self.scene.px(FAN_CARD_WIDTH * 1.6 * self.seating.size))
        self.scene.put(fan, (place.x, place.y))
