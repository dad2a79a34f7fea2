"""After a round, the race for points. After a match, the podium."""

import math
from typing import NamedTuple

from parkplay_engine import COLORS
from parkplay_engine.for_host import MAX_TARGET

from ...art.shapes import ORANGE
from ...protocol.commands import EndMatch, NextRound, Rematch
from ...protocol.views import AwardView, OutcomeView, RoomView, TableView
from ..controls import Open
from ..layout import Box, around, at_most, beside, clamp, columns, glide, grid, rows, spring
from ..paint import EDGE, GREEN, GROUND, MUTED, RAISED, TEAMS, TEXT, YELLOW, sprites
from ..paint.lettering import legible
from .base import BUTTON_HEIGHT, Button, Page, scatter

_LEAST_SHOWN = 0.16  # of a card's width, where cards overlap
_MOST_SHOWN = 24  # cards of a hand
_BIG_HAND = 12  # with more cards, the hands get more of the lanes' room
_LOWEST_LANE, _HIGHEST_LANE = 42, 140
# By place on the podium: the step's color, its share of the whole height, and when its players land.
_STEPS = ((YELLOW, 0.4, 0.4), ("#c9d2ea", 0.3, 0.2), ("#e0955c", 0.24, 0.0))
_TALLY_HEIGHT, _GAP = 44, 8
_NAMES_SHOWN = 3  # of the tally; the menu has them all


def draw(page: Page, table: TableView, outcome: OutcomeView) -> None:
    if outcome["match_winners"]:
        _after_match(page, table, outcome)
    else:
        _after_round(page, table, outcome)


def _after_round(page: Page, table: TableView, outcome: OutcomeView) -> None:
    scene, count, seats = page.scene, len(page.players), outcome["team"]
    page.fair_from_afar()
    stage = at_most(_stage(page).inflate(0, -10), 1700, 330 + 140 * count)
    headline, board, buttons = rows(
        stage, min(190, stage.height * (0.13 if count > 6 else 0.2)), None, _buttons_height(page), gap=10
    )
    Board(page, table, outcome).draw(_widened(page, board))
    words = page.say("results.team" if len(seats) > 1 else "event.out", name=_names(page, seats))
    width = min(headline.height, headline.width * 0.3 / len(seats))
    size = min(72, headline.height * 0.55)
    headline = at_most(headline, (width + 14) * len(seats) + scene.width_of(words, size))
    *faces, title = columns(headline, *[width] * len(seats), None, gap=14)
    scatter(scene, faces[0].center, 520, COLORS, _progress(page), 24)
    for seat, cell in zip(seats, faces, strict=True):
        page.face(page.players[seat], cell.center, width, "delighted")
    scene.text(words, title, size, align=-1)
    onward = Button("play", page.say("button.next_round"), NextRound(turn=page.view["turn"]), primary=True)
    _offer(page, buttons, Button("flag", page.say("finish.button"), Open("end_match")), onward)


def _after_match(page: Page, table: TableView, outcome: OutcomeView) -> None:
    scene, layout, count, seats = page.scene, page.layout, len(page.players), outcome["match_winners"]
    page.fair_from_afar(None if page.sky == "storm" else YELLOW)
    awards = [] if layout.stand and layout.round else outcome["awards"]  # the stand takes half
    extra = _honors_height(page, awards)
    if layout.wide:
        hero, side = columns(at_most(layout.stage, 2000, 900).inflate(-20, -16), None, None, gap=30)
        hero, buttons = rows(hero, None, _buttons_height(page), gap=16)
        board, strip = rows(at_most(side, height=extra + 120 * count), None, extra, gap=8)
    else:
        stage = _stage(page)
        if layout.round and not layout.stand:  # the title is narrow, and can sit higher
            stage = stage.inflate(0, 30).move(0, -15)
        lanes = min(count * (64 if layout.round else 84), stage.height * (0.26 if layout.round else 0.4))
        gap = 6 if layout.stand else 22
        hero, board, strip, buttons = rows(stage, None, lanes, extra, _buttons_height(page), gap=gap)
    title, steps = rows(at_most(hero, height=760), min(124, hero.height * 0.2), None)
    _podium(page, steps, table, outcome)
    if not layout.round:
        _garland(page, steps)
    key = "results.tie" if len(seats) > 2 else "results.match"
    words = page.say(key, name=_names(page, seats), count=len(seats))
    scene.text(words, at_most(title, 760) if layout.round else title, min(68, title.width / 10), YELLOW)
    Board(page, table, outcome).draw(_widened(page, board))
    if extra:
        _honors(page, _widened(page, strip), awards)
    again = Button("again", page.say("button.rematch"), Rematch(turn=page.view["turn"]), primary=True)
    _offer(page, buttons, Button("players", page.say("button.lobby"), EndMatch()), again)
    for across, down, start in ((-0.3, -0.2, 0.0), (0.3, -0.25, 0.2), (0, -0.3, 0.5)):
        rocket = (steps.centerx + across * steps.width, steps.centery + down * steps.height)
        scatter(scene, rocket, 340 + 500 * start, COLORS, (_progress(page) - start) / 0.5, 21)


def _progress(page: Page) -> float:
    return page.timeline.results(page.now)


def _buttons_height(page: Page) -> float:
    return BUTTON_HEIGHT if page.policy.has_buttons else 0


def _stage(page: Page) -> Box:
    """On a round screen the buttons are narrow enough to sit lower than other things can."""
    stage = page.layout.stage
    return stage.inflate(0, 70).move(0, 35) if page.layout.round and not page.layout.stand else stage


def _offer(page: Page, box: Box, *buttons: Button) -> None:
    page.buttons(at_most(box, 650) if page.layout.round else box, *buttons)


def _names(page: Page, seats: list[int]) -> str:
    return " & ".join(page.name(page.players[seat]) for seat in seats[:2])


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
    """One seat's lane, as far as the counting has got."""

    seat: int
    score: int
    driven: float  # the score that its car has reached
    won: bool
    cards: tuple[str, ...] = ()
    counted: bool = True  # those of a winner or their partner aren't, if the winner collects
    worth: int | None = None
    gain: int = 0
    last_card: str | None = None
    knocked_out: bool = False


def _best_first(table: TableView, room: RoomView) -> list[int]:
    """Between equal scores, the lighter hand at the end of the round goes first. Those who left go last."""
    scores, outcome = table["scores"], table["outcome"]
    sign = 1 if room["rules"]["scoring"] == "lowest_wins" else -1
    held, winners = (outcome["points"], outcome["match_winners"]) if outcome else ([0] * len(scores), [])
    has_left = [player["leaving"] and seat not in winners for seat, player in enumerate(room["players"])]
    return sorted(range(len(scores)), key=lambda seat: (has_left[seat], sign * scores[seat], held[seat]))


class Board:
    """A race between the players' cars, best first.

    With an outcome, the hands are turned up one by one and counted in, and the cars move up. Without one it
    shows the standings alone.
    """

    def __init__(self, page: Page, table: TableView, outcome: OutcomeView | None) -> None:
        self._page, self._table, self._outcome = page, table, outcome
        rules = page.room["rules"]
        self._lowest_wins = rules["scoring"] == "lowest_wins"
        self._goal = max(*table["scores"], 1) if rules["target"] in (0, MAX_TARGET) else rules["target"]

    def draw(self, box: Box) -> None:
        players, scores = self._page.players, self._table["scores"]
        order = _best_first(self._table, self._page.room)
        if self._outcome:
            lines = self._counting(order, scores, self._outcome)
        else:
            best = scores[order[0]] if any(scores) else None
            leads = [score == best and not one["leaving"] for score, one in zip(scores, players, strict=True)]
            lines = [_Line(seat, scores[seat], scores[seat], leads[seat]) for seat in order]
        across = 1 if box.height / len(lines) >= _LOWEST_LANE else 2
        down = math.ceil(len(lines) / across)
        cells = grid(at_most(box, height=down * _HIGHEST_LANE), down * across, across, gap=5)
        for place, line in enumerate(lines):
            self._row(cells[place % down * across + place // down], line, with_hands=across == 1)

    def _counting(self, order: list[int], scores: list[int], outcome: OutcomeView) -> list[_Line]:
        holders = [seat for seat in order if outcome["points"][seat] or outcome["hands"][seat]]
        progress = clamp(_progress(self._page))
        turned = holders[: int(progress * (len(holders) + 1))]
        spared = [] if self._lowest_wins else outcome["team"]
        worth = {seat: outcome["points"][seat] for seat in turned if seat not in spared}

        def line(seat: int) -> _Line:
            on_team, hand = seat in outcome["team"], outcome["hands"][seat]
            gain = worth.get(seat, 0) if self._lowest_wins else sum(worth.values()) * on_team
            before = scores[seat] - outcome["gains"][seat]
            return _Line(
                seat,
                score=before + gain,
                driven=before + outcome["gains"][seat] * glide(progress),
                won=seat in (outcome["match_winners"] or outcome["team"]),
                cards=tuple(hand) if seat in turned else ("back",) * len(hand),
                counted=seat not in spared,
                worth=worth.get(seat),
                gain=gain,
                last_card=outcome["last_card"] if seat == outcome["winner"] else None,
                knocked_out=seat in self._table["out"],
            )

        return list(map(line, order))

    def _row(self, box: Box, line: _Line, with_hands: bool) -> None:
        """Half a screen's width has no room for the hands."""
        scene, player = self._page.scene, self._page.players[line.seat]
        counts_in = self._outcome and with_hands
        size = min(54, box.height * 0.7, box.width / (19 if counts_in else 14))
        team = None if player["team"] is None else TEAMS[player["team"]]
        scene.panel(box, RAISED, 24, YELLOW if line.won else team or EDGE)
        lane, total = columns(box.inflate(-size * 0.5, -2), None, size * 2.2, gap=size * 0.1)
        if counts_in:
            assert self._outcome
            share = 0.2 if max(map(len, self._outcome["hands"])) <= _BIG_HAND else 0.36
            lane, cards, points = columns(lane, None, lane.width * share, size * 2.1, gap=size * 0.2)
            self._cards(cards, line)
            self._points(at_most(points, height=size), line, size * 0.8)
        elif self._outcome:
            lane, cards = columns(lane, None, box.height * 0.7, gap=size * 0.2)
        if line.last_card:
            self._last_card(cards, line.last_card)
        elif line.knocked_out:
            self._knocked_out(cards)
        self._lane(lane, line, size * 0.85)
        scene.text(str(line.score), total, size, YELLOW if line.won else TEXT, align=1)

    def _lane(self, box: Box, line: _Line, size: float) -> None:
        """The name goes behind the car or ahead of it, wherever there is more room."""
        scene, player = self._page.scene, self._page.players[line.seat]
        lane, finish = columns(box, None, min(30, box.height * 0.3))
        length = min(lane.height * 1.3, lane.width * 0.27)
        scene.put(
            sprites.lane(scene.px(box.width), scene.px(box.height - 8), scene.px(finish.width)), box.center
        )
        x = lane.left + length / 2 + (lane.width - length) * clamp(line.driven / self._goal)
        self._page.racer(player, (x, lane.centery), length, "delighted" if line.won else "calm")
        behind, _, ahead = columns(lane, x - length / 2 - lane.left, length, None)
        room = max(behind, ahead, key=lambda side: side.width)
        name = at_most(room.inflate(-size * 0.4, 0), height=size * 1.3)
        scene.text(self._page.name(player), name, size, align=1 if room is behind else -1)

    def _cards(self, box: Box, line: _Line) -> None:
        """They end at the right, beside their points. A huge hand shows only its last, dearest cards."""
        cards = line.cards[-_MOST_SHOWN:]
        width = min(70, (box.height - 8) / 1.5, box.width / max(2, 1 + _LEAST_SHOWN * (len(cards) - 1)))
        step = min(width * 0.9, (box.width - width) / max(1, len(cards) - 1))
        for place, card in enumerate(cards):
            center = (box.right - width / 2 - step * (len(cards) - 1 - place), box.centery)
            self._page.scene.put(self._page.card(card, width), center)
        if cards and not line.counted:
            scene, span = self._page.scene, width + step * (len(cards) - 1)
            veil = sprites.panel(scene.px(span + 8), scene.px(width * 1.5 + 6), scene.px(8), RAISED)
            scene.put(veil, (box.right - span / 2, box.centery), alpha=0.55)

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

    def _points(self, box: Box, line: _Line, size: float) -> None:
        if line.gain:
            self._page.scene.text(f"+{line.gain}", box, size, MUTED if self._lowest_wins else GREEN, align=1)
        elif line.worth is not None:
            self._page.scene.text(f"= {line.worth}", box, size, MUTED, align=-1)


# The podium


def _podium(page: Page, box: Box, table: TableView, outcome: OutcomeView) -> None:
    """The best three on their steps, the winner highest and last to arrive."""
    box, ranking = at_most(box, box.height * 2.6, box.width * 0.8), _ranking(page, table, outcome)
    box.x += box.width * 0.155 * (len(ranking) == 2)  # with no third step, the two are centered
    second, first, third = columns(box, None, box.width * 0.38, None, gap=6)
    places = zip(_STEPS, ranking, (first, second, third), strict=False)
    page.scene.put(
        sprites.rays(page.scene.px(min(900, box.height * 1.6))), beside(box.center, 0, -0.12, box.height)
    )
    for place, ((color, share, lands), seats, column) in enumerate(places):
        step = Box(column.left, column.bottom - box.height * share, column.width, box.height * share)
        _step(page, step, color, place)
        width = min(box.height * (0.34 if place else 0.43), column.width * 0.9 / len(seats))
        _on_step(page, step, seats, width, clamp((_progress(page) - lands) / 0.25), winners=not place)


def _ranking(page: Page, table: TableView, outcome: OutcomeView) -> list[list[int]]:
    """Partners share a step."""
    order = _best_first(table, page.room)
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
        if winners:
            page.scene.icon("crown", beside(cell.center, 0, -0.62, width), width * 0.56)


# A match's awards, and the family's tally


def _award_height(page: Page) -> float:
    """A wide screen has them beside the scores, where only upright ones fit."""
    return 178 if page.layout.wide else 92


def _honors_height(page: Page, awards: list[AwardView]) -> float:
    return (_award_height(page) + _GAP) * bool(awards) + _TALLY_HEIGHT * bool(page.room["tally"])


def _honors(page: Page, box: Box, awards: list[AwardView]) -> None:
    strip, tally = rows(box, None, _TALLY_HEIGHT * bool(page.room["tally"]))
    strip = at_most(strip, 420 * len(awards), _award_height(page))
    for award, cell in zip(awards, columns(strip, *[None] * len(awards), gap=_GAP), strict=True):
        _award(page, award, cell)
    leaders = page.room["tally"][:_NAMES_SHOWN]
    if names := " · ".join(f"{legible(won['name']) or '?'} {won['wins']}" for won in leaders):
        page.scene.text(f"{page.say('tally.title')}: {names}", tally, 30, MUTED, bold=False)


def _award(page: Page, award: AwardView, box: Box) -> None:
    scene, key, player = page.scene, f"award.{award['deed']}", page.players[award["seat"]]
    scene.panel(box, RAISED, 22, EDGE)
    if page.layout.wide:
        face, words = rows(box.inflate(-12, -14), 62, None, gap=2)
    else:
        face, words = columns(box.inflate(-18, -10), min(64, box.width * 0.2), None, gap=8)
    page.face(player, face.center, min(face.size), greeted=False)
    title, about = rows(words, 52 if page.layout.wide else None, None)
    align = 0 if page.layout.wide else -1
    scene.text(page.say(key), title, 29, YELLOW, align=align)
    scene.text(page.say(f"{key}.about", count=award["count"]), about, 24, MUTED, bold=False, align=align)
