"""The moment that each event gets: cards in flight, signs over seats, and bursts of color."""

import math

import pygame
from pygame import Surface

from parkplay_engine import COLORS

from ...protocol.views import EventView, TableView
from ..layout.geometry import Point, beside, between, clamp, ease, spring
from ..layout.seating import Seating
from ..paint import sprites
from ..paint.scene import Scene
from ..paint.stamps import stamp
from ..paint.theme import BLUE, GREEN, GROUND, RED, TEXT, YELLOW
from ..timeline import tilt_of
from .base import Page
from .seat import FAN_CARD_WIDTH

DISCARD_WIDTH, DRAW_PILE_WIDTH = 154, 116
_MOST_FLYING = 8

# The words shown before a seat, with their ground and ink. Where an event has a target, it is that seat.
_STAMPS = {
    "jump_in": (BLUE, TEXT),
    "catch": (RED, TEXT),
    "forgot": (RED, TEXT),
    "challenge_won": (RED, TEXT),
    "challenge_lost": (GREEN, GROUND),
}


def pop(scene: Scene, surface: Surface, center: Point, progress: float) -> None:
    """Something that springs up, stays and fades."""
    scene.put(surface, center, alpha=clamp((1 - progress) * 6), zoom=spring(progress * 5))


class Moments(Page):
    def draw_on(self, seating: Seating, table: TableView) -> None:
        self.seating, self.middle, self.table = seating, seating.middle, table
        running = self.context.timeline.running(self.context.now)
        for cue in sorted(running, key=lambda cue: cue.event["kind"] in _STAMPS):  # words over cards
            self._moment(cue.event, cue.progress(self.context.now))

    def _moment(self, event: EventView, progress: float) -> None:
        seating, middle, px = self.seating, self.middle, self.scene.px
        kind, seat, size, seats = event["kind"], event.get("seat", 0), seating.size, len(self.players)
        match kind:
            case "deal":
                self._deal(event, progress)
            case "play":
                self._fly_card(event, seating.hand(seat), 0.3, progress)
            case "draw":
                self._stream(middle.draw_pile, seating.hand(seat), event["cards"], progress)
            case "penalty" | "pending":
                if kind == "penalty":
                    self._stream(middle.draw_pile, seating.hand(seat), event["cards"], progress * 1.6)
                self._pop(stamp(f"+{event['cards']}", px(66 * size), RED, TEXT), seating.face(seat), progress)
            case "reshuffle":
                self._stream(middle.center, middle.draw_pile, _MOST_FLYING, progress)
            case "skip":
                self._pop(sprites.icon("no_entry", px(140 * size), TEXT), seating.face(seat), progress)
            case "reverse":
                self._pop(sprites.icon("u_turn", px(200 * middle.size), TEXT), middle.center, progress)
            case "run":
                again = stamp(f"{self.table['top'][1]} +", px(66 * size), BLUE, TEXT)
                self._pop(again, self._before(seat), progress)
            case "color":
                self._burst(middle.center, 330 * middle.size, (event["color"],), progress)
                self._pop(
                    sprites.art(f"suit/{event['color']}", px(210 * middle.size)), middle.center, progress
                )
            case "swap":
                self._pass_hand(seat, event["target"], progress)
                self._pass_hand(event["target"], seat, progress)
            case "rotate":
                for giver in range(seats):
                    self._pass_hand(giver, (giver + self.table["direction"]) % seats, progress)
            case "uno":
                self._burst(self._before(seat), 280 * size, COLORS, progress)
                self._pop(stamp("UNO!", px(84 * size), YELLOW, GROUND), self._before(seat), progress)
            case "out":
                self._burst(seating.face(seat), 300 * size, COLORS, progress)
            case _ if kind in _STAMPS:
                words = stamp(self.say(f"stamp.{kind}"), px(52 * size), *_STAMPS[kind])
                self._pop(words, self._before(event.get("target", seat)), progress)

    def _before(self, seat: int) -> Point:
        """On the table in front of a seat, which stays in view."""
        place = pygame.Vector2(self.seating.seats[seat].center)
        toward = (self.middle.center - place).normalize()
        return beside((place.x, place.y), toward.x * 250, toward.y * 165, self.seating.size)

    def _pop(self, surface: Surface, center: Point, progress: float) -> None:
        pop(self.scene, surface, center, progress)

    def _deal(self, event: EventView, progress: float) -> None:
        seats = len(self.players)
        cards = seats * self.room["rules"]["hand_size"]
        for number in range(cards):
            flight = (progress - 0.62 * number / cards) / 0.16
            seat = (event["seat"] + 1 + number) % seats
            self._fly_back(self.middle.draw_pile, self.seating.hand(seat), flight)
        if progress > 0.78:
            self._fly_card(event, self.middle.draw_pile, 0.7, (progress - 0.78) / 0.22)

    def _fly_card(self, event: EventView, start: Point, scale: float, progress: float) -> None:
        share = ease(progress)
        card = sprites.card(event["card"], self.scene.px(DISCARD_WIDTH * self.middle.size), tilt_of(event))
        zoom = scale + (1 - scale) * share + 0.22 * math.sin(math.pi * share)
        self.scene.put(card, between(start, self.middle.center, share), zoom=zoom, turn=70 * (1 - share))

    def _stream(self, start: Point, end: Point, cards: int, progress: float) -> None:
        cards = min(cards, _MOST_FLYING)
        for number in range(cards):
            self._fly_back(start, end, (progress - 0.42 * number / cards) / 0.58)

    def _fly_back(self, start: Point, end: Point, progress: float) -> None:
        if 0 < progress < 1:
            share = 1 - (1 - progress) ** 2
            step = int(share * 8)  # few enough poses to keep them all
            width = self.scene.px((DRAW_PILE_WIDTH * 0.85 - 7 * step) * self.middle.size)
            self.scene.put(sprites.card("back", width, 5 * step), between(start, end, share))

    def _pass_hand(self, giver: int, taker: int, progress: float) -> None:
        share = progress * progress * (3 - 2 * progress)
        start, end = pygame.Vector2(self.seating.hand(giver)), pygame.Vector2(self.seating.hand(taker))
        place = start.lerp(end, share) + (end - start).rotate(90) * 0.14 * math.sin(math.pi * share)
        fan = sprites.fan(5, self.scene.px(FAN_CARD_WIDTH * 1.4 * self.seating.size))
        self.scene.put(fan, (place.x, place.y))

    def _burst(self, center: Point, reach: float, colors: tuple[str, ...], progress: float) -> None:
        for spark in range(16):
            angle, far = math.tau * spark / 16, 0.72 if spark % 2 else 1
            place = beside(center, math.cos(angle), math.sin(angle), reach * far * ease(progress))
            color = colors[spark // 2 % len(colors)]
            self.scene.art(f"suit/{color}", place, reach * 0.13 * far, clamp((1 - progress) * 2.5))
