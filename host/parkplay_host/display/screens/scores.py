"""A win, staged: the last card, the hands counted, the race for points and, after a match, the podium."""

import math
from typing import NamedTuple

from parkplay_engine import COLORS, points
from parkplay_engine.for_host import MAX_TARGET

from ...art.shapes import ORANGE
from ...protocol.commands import EndMatch, NextRound, Rematch
from ...protocol.views import OutcomeView, PlayerView, TableView
from ..controls import Open
from ..layout import Box, around, at_most, beside, between, clamp, columns, glide, grid, rows, spring
from ..paint import EDGE, GREEN, GROUND, MUTED, RAISED, TEAMS, TEXT, YELLOW, sprites
from ..timeline import Act, new_leaders
from . import trip
from .base import BUTTON_HEIGHT, Button, Page, scatter

_LEAST_SHOWN = 0.16  # of a card's width, where cards overlap
_MOST_SHOWN = 24  # cards of a hand
_BIG_HAND = 12  # with more cards, the hands get more of the lanes' room
_LOWEST_LANE, _HIGHEST_LANE = 42, 140
_ON_A_SLIDE = 5  # players
# By place on the podium: the step's color, its share of the whole height, and when its players land.
_STEPS = ((YELLOW, 0.4, 0.4), ("#c9d2ea", 0.3, 0.2), ("#e0955c", 0.24, 0.0))


def draw(page: Page, table: TableView, outcome: OutcomeView) -> None:
    """A round screen has room for one thing at a time, so once the acts are over it shows them in turn."""
    over = bool(outcome["match_winners"]) and page.act in ("podium", None)
    page.fair_from_afar(YELLOW if over and page.sky != "storm" else None)
    page.skippable()
    slide = page.timeline.slide(page.now) if page.layout.round and page.policy.has_buttons else 0
    stage = at_most(_stage(page).inflate(0, -10), 1700, 1500)
    if page.act == "card":
        _winning_card(page, at_most(stage, height=900), outcome)
    elif page.act == "count":
        _counting(page, stage, table, outcome)
    elif over:
        _after_match(page, table, outcome, slide)
    else:
        stage = stage if page.layout.round else at_most(stage, height=330 + 140 * len(page.players))
        body, buttons = rows(stage, None, _buttons_height(page), gap=10)
        (_counting if slide % 2 else _race)(page, body, table, outcome)
        onward = Button(
            "play", page.say("button.next_round"), NextRound(turn=page.view["turn"]), primary=True
        )
        _offer(page, buttons, Button("flag", page.say("finish.button"), Open("end_match")), onward)


def _staged(page: Page, act: Act) -> float:
    return page.timeline.staged(act, page.now)


def _winning_card(page: Page, box: Box, outcome: OutcomeView) -> None:
    scene, winners, progress = page.scene, _players(page, outcome["team"]), _staged(page, "card")
    picture, title = rows(box, None, min(150, box.height * 0.2))
    things = len(winners) + bool(outcome["last_card"])
    width = min(picture.height * 0.56, picture.width / things)
    cells = columns(at_most(picture, width * things * 1.05), *[None] * things)
    scene.put(sprites.rays(scene.px(min(1100, picture.height * 1.6))), picture.center)
    scatter(scene, picture.center, picture.height * 1.1, COLORS, progress, 27)
    for player, cell in zip(winners, cells, strict=False):
        page.face(player, cell.center, width * 0.9, "delighted")
    if card := outcome["last_card"]:
        scene.put(page.card(card, width * 0.92, 8), cells[-1].center, zoom=spring(progress * 3))
    scene.text(_round_won(page, outcome), title, 84, YELLOW)


def _round_won(page: Page, outcome: OutcomeView) -> str:
    winners = _players(page, outcome["team"])
    return page.say("results.team" if len(winners) > 1 else "event.out", name=page.names(winners))


def _counting(page: Page, box: Box, table: TableView, outcome: OutcomeView) -> None:
    """Card by card, each hand is turned over and added up."""
    scene, hands, rules = page.scene, outcome["hands"], page.room["rules"]
    collects = rules["scoring"] == "winner_collects" and not outcome["broken_off"]
    seats = [seat for seat, hand in enumerate(hands) if hand or seat in table["out"]]
    seats = [seat for seat in seats if not (collects and seat in outcome["team"])]
    across = (
        1
        if len(seats) <= 3 or (not page.layout.wide and len(seats) <= 5)
        else 2 + (box.width > 1300 and len(seats) > 6)
    )
    down = math.ceil(len(seats) / across)
    title, body = rows(
        at_most(box, 1100 * across, 130 + 250 * down), min(130, box.height * 0.16), None, gap=8
    )
    to_turn, total = _staged(page, "count") * 1.3 * sum(len(hands[seat]) for seat in seats), 0
    for seat, cell in zip(seats, grid(_widened(page, body), len(seats), across, gap=8), strict=True):
        hand, up = hands[seat], max(0, int(to_turn))
        worth = (
            sum(points(card, rules["deck"]) for card in hand[:up])
            if up < len(hand)
            else outcome["points"][seat]
        )
        to_turn, total = to_turn - len(hand), total + worth
        scene.panel(cell, RAISED, 26, EDGE)
        size = min(130, cell.height * 0.7, cell.width / 6)
        face, cards, number = columns(cell.inflate(-24, -8), size, None, size * 1.2, gap=10)
        page.face(
            page.players[seat], beside(face.center, 0, 0.06, size), size, "shocked" if up else "worried"
        )
        if hand:
            _lay_out(page, cards, (*hand[:up], *["back"] * (len(hand) - up)), 150)
        else:
            scene.icon("cone", cards.center, size)
        scene.text(str(worth), number, size * 0.62, align=1)
    if collects:
        _headline(page, title, _players(page, outcome["team"]), f"+{total}", YELLOW)
    else:
        scene.text(page.say("results.in_hand"), title, 64)


def _lay_out(page: Page, box: Box, cards: tuple[str, ...], widest: float) -> Box:
    """They end at the right, beside their points. A huge hand shows only its last, dearest cards."""
    cards = cards[-_MOST_SHOWN:]
    width = min(widest, (box.height - 8) / 1.5, box.width / max(2, 1 + _LEAST_SHOWN * (len(cards) - 1)))
    step = min(width * 0.9, (box.width - width) / max(1, len(cards) - 1))
    for place, card in enumerate(cards):
        center = (box.right - width / 2 - step * (len(cards) - 1 - place), box.centery)
        page.scene.put(page.card(card, width), center)
    span = width + step * (len(cards) - 1)
    return around((box.right - span / 2, box.centery), span, width * 1.5)


def _headline(page: Page, box: Box, players: list[PlayerView], words: str, color: str = TEXT) -> None:
    width, size = min(box.height * 0.84, box.width * 0.3 / len(players)), min(84, box.height * 0.6)
    box = at_most(box, (width + 14) * len(players) + page.scene.width_of(words, size))
    *faces, title = columns(box, *[width] * len(players), None, gap=14)
    for player, cell in zip(players, faces, strict=True):
        page.face(player, beside(cell.center, 0, 0.08, width), width, "delighted")
    page.scene.text(words, title, size, color, align=-1)


def _race(page: Page, box: Box, table: TableView, outcome: OutcomeView) -> None:
    leaders = _players(page, new_leaders(page.view)[:2])
    height = min(130, box.height * (0.13 if len(page.players) > 6 else 0.2))
    title, news, board = rows(box, height, 50 * bool(leaders), None, gap=6)
    Board(page, table, outcome).draw(_widened(page, board))
    _headline(page, title, _players(page, outcome["team"]), _round_won(page, outcome))
    if leaders and (progress := _staged(page, "lead")):
        words = page.say("results.lead", name=page.names(leaders), count=len(leaders))
        page.pill(words, news, 36, YELLOW, GROUND)
        scatter(page.scene, news.center, 520, COLORS, progress, 24)


def _after_match(page: Page, table: TableView, outcome: OutcomeView, slide: int) -> None:
    layout, order, has_cup = page.layout, _best_first(page, table, outcome), bool(page.room["tally"])
    if layout.round:
        body, buttons = rows(_stage(page), None, _buttons_height(page), gap=22)
        groups = [order[at : at + _ON_A_SLIDE] for at in range(0, len(order), _ON_A_SLIDE)]
        slide %= 1 + len(groups) + has_cup
        if not slide:
            _podium(page, body, outcome, order)
        elif slide <= len(groups):
            trip.honors(page, body, table, outcome, groups[slide - 1])
        else:
            trip.standings(page, body)
    else:
        if layout.wide:
            hero, side = columns(at_most(layout.stage, 2000, 900).inflate(-20, -16), None, None, gap=30)
            hero, buttons = rows(hero, None, _buttons_height(page), gap=16)
        else:
            height = min(130 * len(order) + 60, layout.stage.height * 0.56)
            hero, side, buttons = rows(layout.stage, None, height, _buttons_height(page), gap=16)
        _podium(page, hero, outcome, order)
        people, cup = rows(at_most(side, height=136 * len(order) + 64), None, 58 * has_cup, gap=6)
        trip.honors(page, people, table, outcome, order)
        if has_cup:
            page.pill(trip.headline(page), cup, 34, RAISED, YELLOW, EDGE)
    again = Button("again", page.say("button.rematch"), Rematch(turn=page.view["turn"]), primary=True)
    _offer(page, buttons, Button("players", page.say("button.lobby"), EndMatch()), again)


def _buttons_height(page: Page) -> float:
    return BUTTON_HEIGHT if page.policy.has_buttons else 0


def _stage(page: Page) -> Box:
    """On a round screen the buttons are narrow enough to sit lower than other things can."""
    stage = page.layout.stage
    return stage.inflate(0, 70).move(0, 35) if page.layout.round and not page.layout.stand else stage


def _offer(page: Page, box: Box, *buttons: Button) -> None:
    if not page.act:
        page.buttons(at_most(box, 650) if page.layout.round else box, *buttons)


def _players(page: Page, seats: list[int]) -> list[PlayerView]:
    return [page.players[seat] for seat in seats]


def _widened(page: Page, box: Box) -> Box:
    """A round screen has more room about its middle."""
    wider = [box.inflate(more, 0) for more in (240, 160, 80) if page.layout.round]
    return next(filter(page.layout.holds, wider), box)


def _garland(page: Page, steps: Box) -> None:
    """The confetti that stays."""
    for number in range(20):
        across, down = number // 2 / 9, number * 0.618 % 1  # the golden ratio scatters without clumps
        place = beside(
            steps.midtop,
            steps.width * (0.17 + 0.3 * across) * (-1) ** number,
            steps.height * (0.06 + 0.24 * down),
        )
        page.scene.art(f"suit/{COLORS[number // 2 % 4]}", place, 18 + 7 * (number % 3))


# The scores


class _Line(NamedTuple):
    """One seat's lane, as far as the race has got."""

    seat: int
    driven: float  # the score that its car has reached
    marked: bool  # it has won or leads. In a roll call, it is on turn


def _best_first(page: Page, table: TableView, outcome: OutcomeView | None, before: bool = False) -> list[int]:
    """Between equal scores, the lighter hand at the end of the round goes first. Those who left go last."""
    seats, sign = range(len(page.players)), 1 if page.room["rules"]["scoring"] == "lowest_wins" else -1
    if outcome and outcome["places"] and not before:
        return sorted(seats, key=outcome["places"].__getitem__)

    def rank(seat: int) -> tuple[bool, int, int]:
        score = table["scores"][seat] - (outcome["gains"][seat] if outcome and before else 0)
        return page.players[seat]["leaving"], sign * score, outcome["points"][seat] if outcome else 0

    return sorted(seats, key=rank)


class Board:
    """A race between the players' cars, best first.

    With an outcome, the cars move up, and change lanes with the lead. Without one it shows the standings
    alone or, in a `roll_call`, also who is here and who is on turn.
    """

    def __init__(
        self, page: Page, table: TableView, outcome: OutcomeView | None, roll_call: bool = False
    ) -> None:
        self._page, self._table, self._outcome, self._roll_call = page, table, outcome, roll_call
        rules = page.room["rules"]
        self._lowest_wins = rules["scoring"] == "lowest_wins"
        self._goal = max(*table["scores"], 1) if rules["target"] in (0, MAX_TARGET) else rules["target"]

    def draw(self, box: Box) -> None:
        page, table, outcome = self._page, self._table, self._outcome
        order, earlier = _best_first(page, table, outcome), _best_first(page, table, outcome, before=True)
        across = 1 if box.height / len(order) >= _LOWEST_LANE else 2
        down = math.ceil(len(order) / across)
        cells = grid(at_most(box, height=down * _HIGHEST_LANE), down * across, across, gap=5)
        lanes = [cells[place % down * across + place // down] for place in range(len(order))]
        changing = glide(_staged(page, "lead" if outcome and new_leaders(page.view) else "race") * 2 - 0.5)
        for place, seat in reversed(list(enumerate(order))):  # so that whoever overtakes does so on top
            center = between(lanes[earlier.index(seat)].center, lanes[place].center, changing)
            with_hands = bool(outcome) and across == 1 and not page.layout.round
            self._row(around(center, *lanes[place].size), self._line(seat, order[0]), with_hands)

    def _line(self, seat: int, first: int) -> _Line:
        scores, outcome = self._table["scores"], self._outcome
        if outcome:
            to_go = outcome["gains"][seat] * (1 - glide(_staged(self._page, "race")))
            return _Line(seat, scores[seat] - to_go, seat in outcome["team"])
        leads = any(scores) and scores[seat] == scores[first] and not self._page.players[seat]["leaving"]
        return _Line(seat, scores[seat], seat == self._table["turn"] if self._roll_call else leads)

    def _row(self, box: Box, line: _Line, with_hands: bool) -> None:
        """Half a screen's width has no room for the hands."""
        scene, player, outcome = self._page.scene, self._page.players[line.seat], self._outcome
        size = min(54, box.height * 0.7, box.width / (19 if with_hands else 14))
        team = None if player["team"] is None else TEAMS[player["team"]]
        scene.panel(box, RAISED, 24, YELLOW if line.marked else team or EDGE)
        lane, total = columns(box.inflate(-size * 0.5, -2), None, size * 2.2, gap=size * 0.1)
        if outcome and with_hands:
            share = 0.2 if max(map(len, outcome["hands"])) <= _BIG_HAND else 0.36
            lane, cards, worth = columns(lane, None, lane.width * share, size * 2.1, gap=size * 0.2)
            self._hand(cards, line.seat, outcome)
            self._points(at_most(worth, height=size), line.seat, outcome, size * 0.8)
        elif self._roll_call:
            sign, lane = columns(lane, size * 1.2, None, gap=4)
            if not player["bot"]:
                icon, color = ("no_network", MUTED) if player["away"] else ("check", GREEN)
                scene.icon(icon, sign.center, size, color)
        self._lane(lane, line, size * 0.85)
        scene.text(str(round(line.driven)), total, size, YELLOW if line.marked else TEXT, align=1)

    def _lane(self, box: Box, line: _Line, size: float) -> None:
        """The name goes behind the car or ahead of it, wherever there is more room."""
        scene, player = self._page.scene, self._page.players[line.seat]
        lane, finish = columns(box, None, min(30, box.height * 0.3))
        length = min(lane.height * 1.3, lane.width * 0.27)
        scene.put(
            sprites.lane(scene.px(box.width), scene.px(box.height - 8), scene.px(finish.width)), box.center
        )
        x = lane.left + length / 2 + (lane.width - length) * clamp(line.driven / self._goal)
        self._page.racer(player, (x, lane.centery), length, "delighted" if line.marked else "calm")
        behind, _, ahead = columns(lane, x - length / 2 - lane.left, length, None)
        room = max(behind, ahead, key=lambda side: side.width)
        name = at_most(room.inflate(-size * 0.4, 0), height=size * 1.3)
        scene.text(self._page.name(player), name, size, align=1 if room is behind else -1)

    def _hand(self, box: Box, seat: int, outcome: OutcomeView) -> None:
        """That of the winner's partner is veiled, as it doesn't count."""
        scene = self._page.scene
        if outcome["last_card"] and seat == outcome["winner"]:
            self._last_card(box, outcome["last_card"])
        elif seat in self._table["out"]:
            self._knocked_out(box)
        elif hand := outcome["hands"][seat]:
            cards = _lay_out(self._page, box, tuple(hand), 70)
            if seat in outcome["team"] and not self._lowest_wins:
                veil = sprites.panel(
                    scene.px(cards.width + 8), scene.px(cards.height + 6), scene.px(8), RAISED
                )
                scene.put(veil, cards.center, alpha=0.55)

    def _last_card(self, box: Box, name: str) -> None:
        """In the lane of whoever went out with it. The words tell it from a card that was left in hand."""
        card = self._beside_words(box, "results.last_card", YELLOW)
        self._page.scene.put(self._page.card(name, card.width), card.center)

    def _knocked_out(self, box: Box) -> None:
        cone = self._beside_words(box, "player.out", ORANGE)
        self._page.scene.icon("cone", cone.center, cone.width * 1.2)

    def _beside_words(self, box: Box, key: str, color: str) -> Box:
        """Writes them if there is room, and returns the place for a picture."""
        scene, words = self._page.scene, self._page.say(key)
        room, picture = columns(box, None, min(70, (box.height - 8) / 1.5, max(40, box.width / 3)), gap=6)
        size = 12 if " " in words else 18  # two lines of small print, or one
        if scene.width_of(words, size) <= room.width:
            scene.text(words, room, 24, color, align=1)
        return picture

    def _points(self, box: Box, seat: int, outcome: OutcomeView, size: float) -> None:
        if gain := outcome["gains"][seat]:
            self._page.scene.text(f"+{gain}", box, size, MUTED if self._lowest_wins else GREEN, align=1)
        elif seat not in outcome["team"]:
            self._page.scene.text(f"= {outcome['points'][seat]}", box, size, MUTED, align=-1)


# The podium


def _podium(page: Page, hero: Box, outcome: OutcomeView, order: list[int]) -> None:
    """The best three on their steps, the winner highest and last to arrive."""
    scene, ranking, progress = page.scene, _ranking(page, outcome, order), _staged(page, "podium")
    title, steps = rows(at_most(hero, height=760), min(124, hero.height * 0.2), None)
    box = at_most(steps, steps.height * 2.6, steps.width * 0.8)
    box.x += box.width * 0.155 * (len(ranking) == 2)  # with no third step, the two are centered
    second, first, third = columns(box, None, box.width * 0.38, None, gap=6)
    places = zip(_STEPS, ranking, (first, second, third), strict=False)
    scene.put(sprites.rays(scene.px(min(900, box.height * 1.6))), beside(box.center, 0, -0.12, box.height))
    for place, ((color, share, lands), seats, column) in enumerate(places):
        step = Box(column.left, column.bottom - box.height * share, column.width, box.height * share)
        _step(page, step, color, place)
        width = min(box.height * (0.34 if place else 0.43), column.width * 0.9 / len(seats))
        _on_step(page, step, seats, width, clamp((progress - lands) / 0.25), winners=not place)
    _garland(page, steps)
    winners = _players(page, ranking[0])
    key = "results.tie" if len(winners) > 2 else "results.match"
    words = page.say(key, name=page.names(winners), count=len(winners))
    scene.text(words, at_most(title, 760) if page.layout.round else title, min(68, title.width / 10), YELLOW)
    for across, down, start in ((-0.3, -0.2, 0.0), (0.3, -0.25, 0.2), (0, -0.3, 0.5)):
        rocket = (steps.centerx + across * steps.width, steps.centery + down * steps.height)
        scatter(scene, rocket, 340 + 500 * start, COLORS, (progress - start) / 0.5, 21)


def _ranking(page: Page, outcome: OutcomeView, order: list[int]) -> list[list[int]]:
    """Partners share a step."""
    sides: dict[int, list[int]] = {}
    for seat in (seat for seat in order if seat not in outcome["match_winners"]):
        team = page.players[seat]["team"]
        sides.setdefault(seat if team is None else team, []).append(seat)
    return [outcome["match_winners"], *sides.values()]


def _step(page: Page, step: Box, color: str, place: int) -> None:
    page.scene.panel(step, color, 14)
    if place:
        page.scene.text(str(place + 1), step.inflate(0, -4), 96, GROUND)
    else:
        page.scene.panel(around(step.center, step.height * 0.88, step.height * 0.88), RAISED, step.height)
        page.scene.icon("trophy", step.center, step.height * 0.62)


def _on_step(page: Page, step: Box, seats: list[int], width: float, landed: float, winners: bool) -> None:
    if not landed:
        return
    row = around(
        (step.centerx, step.top - width * (0.5 + 0.9 * (1 - spring(landed)))), width * len(seats), width
    )
    for seat, cell in zip(seats, columns(row, *[None] * len(seats)), strict=True):
        page.face(page.players[seat], cell.center, width, "delighted" if winners else "calm")
        if winners and not page.players[seat]["wears"]:
            page.scene.icon("crown", beside(cell.center, 0, -0.62, width), width * 0.56)
