"""The trip's cup: its road and standings, what a match adds to it, and the crowning at its end."""

from parkplay_engine import COLORS

from ...art.characters import ANIMALS
from ...protocol.choices import PRIZES
from ...protocol.views import CupView, OutcomeView, TableView
from ..layout import Box, Point, around, at_most, beside, clamp, columns, grid, rows, spring
from ..paint import EDGE, GROUND, MUTED, RAISED, TEXT, YELLOW, sprites
from ..paint.lettering import legible
from .base import Page, scatter

_STOPS_SHOWN, _STOPS_AHEAD, _LEADERS_SHOWN = 7, 1, 4


def name_in(row: CupView) -> str:
    return legible(row["name"]) or "?"


def _names_in(cup_rows: list[CupView]) -> str:
    return " & ".join(map(name_in, cup_rows[:2]))


def headline(page: Page) -> str:
    """Such as "Stop 5: Fox leads by one"."""
    tally, trip = page.room["tally"], page.room["trip"]
    if not tally:
        champions = trip["champions"]
        words = page.say("trip.last", name=_names_in(champions), count=len(champions))
    elif lead := tally[0]["points"] - sum(row["points"] for row in tally[1:2]):
        words = page.say("trip.leads", name=name_in(tally[0]), count=lead)
    else:
        words = page.say("trip.level", name=_names_in(tally))
    return page.say("trip.stop", number=trip["stop"], text=words)


def strip(page: Page, box: Box) -> None:
    """The road with its stops, and those who lead. If the box is low, the road has it alone."""
    scene, tally = page.scene, page.room["tally"][:_LEADERS_SHOWN]
    scene.panel(box, RAISED, 28, EDGE)
    inside = box.inflate(-36, -16)
    has_standings = bool(tally) and box.height > 190
    title, road, standings = rows(inside, min(56, inside.height * 0.3), None, 76 * has_standings)
    scene.text(headline(page), title, 36, YELLOW)
    _road(page, at_most(road, height=110))
    cells = columns(at_most(standings, 170 * len(tally)), *[None] * len(tally)) if has_standings else []
    for row, cell in zip(tally, cells, strict=False):
        face, points = columns(at_most(cell, 124, 56), 56, None, gap=8)
        _face(page, row, face.center, face.width)
        scene.text(
            str(row["points"]), points, 42, YELLOW if row["points"] == tally[0]["points"] else TEXT, align=-1
        )


def _road(page: Page, box: Box) -> None:
    """Each stop has the face of whoever won there, and the car stands at this one."""
    scene, trip = page.scene, page.room["trip"]
    played = trip["stop"] - 1 + trip["played_here"]
    winners = dict(zip(range(played, 0, -1), reversed(trip["winners"]), strict=False))
    last = max(5, trip["stop"] + _STOPS_AHEAD)
    numbers = range(1, last + 1)[-min(_STOPS_SHOWN, max(3, int(box.width / box.height))) :]
    numbers = numbers if trip["stop"] in numbers else range(1, len(numbers) + 1)
    lane, size = at_most(box, height=box.height * 0.62), box.height * 0.74
    scene.put(sprites.lane(scene.px(lane.width), scene.px(lane.height), scene.px(22)), lane.center)
    for number, cell in zip(numbers, columns(lane.inflate(-30, 0), *[None] * len(numbers)), strict=True):
        if number in winners:
            avatar = winners[number]
            scene.art(f"avatar/{'bot' if avatar is None else avatar}", cell.center, size)
        elif number == trip["stop"]:
            scene.art("car", cell.center, size * 1.25)
        else:
            scene.text(str(number), around(cell.center, size, size * 0.7), size * 0.5, MUTED)


def _face(page: Page, row: CupView, center: Point, width: float) -> None:
    """Someone who has left has no hat on."""
    if player := page.player(row["player"]):
        page.face(player, center, width, greeted=False)
    else:
        page.scene.art(f"avatar/{row['avatar']}", center, width)


def standings(page: Page, box: Box) -> None:
    """For a screen of its own."""
    top, board = rows(box, 170, None, gap=14)
    strip(page, top)
    tally = page.room["tally"][:10]
    across = 1 if len(tally) <= 5 else 2
    cells = grid(at_most(board, 640 * across, 120 * len(tally) / across), len(tally), across, gap=6)
    for row, cell in zip(tally, cells, strict=True):
        page.scene.panel(cell, RAISED, 24, YELLOW if row["points"] == tally[0]["points"] else EDGE)
        size = min(84, cell.height * 0.72)
        face, name, cup, points = columns(cell.inflate(-28, -8), size, None, size * 0.6, size, gap=8)
        _face(page, row, beside(face.center, 0, 0.08, size), size)
        page.scene.text(name_in(row), name, size * 0.56, align=-1)
        page.scene.icon("trophy", cup.center, cup.width)
        page.scene.text(str(row["points"]), points, size * 0.66, YELLOW, align=1)


def honors(page: Page, box: Box, table: TableView, outcome: OutcomeView, seats: list[int]) -> None:
    """After a match: these seats' awards, scores, cup points and new prizes. They come in last to first."""
    cells = rows(at_most(box, height=136 * len(seats)), *[None] * len(seats), gap=6)
    for place, (seat, cell) in enumerate(zip(seats, cells, strict=True)):
        arrived = clamp(
            (page.timeline.staged("podium", page.now) - 0.6 * (1 - place / len(seats))) / 0.3 + 0.3
        )
        _honor(page, cell, table, outcome, seat, arrived)


def _honor(page: Page, box: Box, table: TableView, outcome: OutcomeView, seat: int, arrived: float) -> None:
    scene, player, award = page.scene, page.players[seat], outcome["awards"][seat]
    row = next((row for row in page.room["tally"] if row["player"] == player["id"] and row["gained"]), None)
    won = (
        []
        if row is None
        else [name for name, least in PRIZES.items() if 0 <= row["points"] - least < row["gained"]]
    )
    scene.panel(box, RAISED, 24, YELLOW if seat in outcome["match_winners"] else EDGE)
    size, has_cup = min(84, box.height * 0.74, box.width / 9), bool(page.room["tally"])
    face, words, prize, score, cup = columns(
        box.inflate(-24, -6), size, None, size * 1.1 * bool(won), size * 1.2, size * 1.5 * has_cup, gap=8
    )
    page.face(player, beside(face.center, 0, 0.08, size), size, "delighted", greeted=False)
    name, honor = rows(at_most(words, height=size * 1.35), None, None)
    scene.text(page.name(player), name, max(28, size * 0.5), align=-1)
    key = f"award.{award['deed']}"
    about = page.say(f"{key}.about", count=award["count"])
    with_count = f"{page.say(key)} · {about}"
    fits = scene.width_of(with_count, 22) < honor.width
    scene.text(
        with_count if fits else page.say(key), honor, max(23, size * 0.33), YELLOW, bold=False, align=-1
    )
    scene.text(str(table["scores"][seat]), score, size * 0.5, MUTED, align=1)
    if row and arrived:
        chip = at_most(cup, height=size * 0.8)
        scene.panel(chip, YELLOW, chip.height / 2)
        sign, points = columns(chip.inflate(-size * 0.24, -2), size * 0.5, None)
        scene.panel(around(sign.center, size * 0.56, size * 0.56), RAISED, size)
        scene.icon("trophy", sign.center, size * 0.4)
        scene.text(f"+{row['gained']}", points, size * 0.5, GROUND)
    if won and arrived:
        scene.put(sprites.halo(scene.px(size * 1.7), YELLOW), prize.center, alpha=0.6)
        scene.put(sprites.prize(won[-1], scene.px(size * 1.1)), prize.center, zoom=spring(arrived))


def crowning(page: Page) -> None:
    scene, champions = page.scene, page.room["trip"]["champions"]
    progress = page.timeline.staged("crowning", page.now)
    page.fair_from_afar(YELLOW)
    page.skippable()
    picture, title, points = rows(at_most(page.layout.stage, 1400, 900).inflate(0, -20), None, 130, 60)
    scene.put(sprites.rays(scene.px(picture.height * 1.5)), picture.center)
    width = min(picture.height * 0.56, picture.width / (len(champions) + 1))
    *cells, cup = columns(at_most(picture, width * (len(champions) + 1)), *[None] * (len(champions) + 1))
    for row, cell in zip(champions, cells, strict=True):
        center = beside(cell.center, 0, 0.22, width)
        scene.put(sprites.face(ANIMALS[row["avatar"]], "delighted", scene.px(width)), center, "face")
        fall = 1 - spring(progress * 6 - 0.4)
        scene.icon("crown", beside(center, 0, -0.58 - 0.5 * fall, width), width * 0.66)
    trophy = sprites.icon("trophy", scene.px(width), TEXT)
    scene.put(trophy, beside(cup.center, 0, 0.24, width), zoom=spring(progress * 8))
    scene.text(page.say("trip.won", name=_names_in(champions), count=len(champions)), title, 84, YELLOW)
    scene.text(page.say("rule.target.points", count=champions[0]["points"]), points, 44)
    for number, across in enumerate((0, -0.3, 0.3, -0.15, 0.15)):
        rocket = beside(picture.center, across * picture.width, -60)
        scatter(scene, rocket, 640, COLORS, progress * 4 - 0.6 * number - 0.3, 24)
