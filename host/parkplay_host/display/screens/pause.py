"""A match that is standing still: why, the way back in, how it stands, and who is here."""

from ...protocol.commands import Resume
from ...protocol.views import TableView
from ..controls import Open
from ..layout import Box, at_most, columns, rows
from ..paint import MUTED, YELLOW
from . import joining
from .base import BUTTON_HEIGHT, Button, Page
from .scores import Board


def draw(page: Page) -> None:
    scene, layout, cause, table = page.scene, page.layout, page.view["paused"], page.view["table"]
    assert table
    page.fair_from_afar()
    lanes = len(page.players)
    if layout.wide:
        stage = at_most(layout.stage, 2000).inflate(-30, -16)
        code, side = columns(stage, stage.width * (0.48 if page.settings.wifi else 0.38), None, gap=40)
        words, board, buttons = rows(
            at_most(side, height=320 + 120 * lanes), 180, None, BUTTON_HEIGHT, gap=14
        )
    elif layout.round:
        words, code = Box(-350, -452, 700, 136), Box(-440, -314, 880, 440)
        board, buttons = Box(-420, 134, 840, 240), Box(-320, 392, 640, 88)
    else:
        stage = at_most(layout.stage, height=1650).inflate(0, -30)
        words, code, board, buttons = rows(stage, 190, None, min(560, 110 * lanes), BUTTON_HEIGHT, gap=16)
    title, reason, turn = rows(words, words.height * 0.42, None, None)
    damaged = cause == "restarted" and page.room["moves_lost"]
    scene.text(page.say("paused.welcome" if cause in ("locked", "restarted") else "menu.pause"), title, 68)
    scene.text(page.say("paused.damaged" if damaged else f"paused.{cause}"), reason, 34, MUTED, bold=False)
    scene.text(" · ".join(_how_it_stands(page, table)), turn, 36, YELLOW)
    joining.codes(page, code, 26 if layout.round else 36)
    Board(page, table, None, roll_call=True).draw(board)
    resume = Button("play", page.say("button.resume"), Resume(), primary=True)
    if cause == "restarted":
        page.buttons(buttons, resume, Button("again", page.say("button.new_match"), Open("new_match")))
    elif cause != "empty":
        page.buttons(buttons, resume)


def _how_it_stands(page: Page, table: TableView) -> list[str]:
    people = [player for player in page.players if not player["bot"]]
    here = sum(not player["away"] for player in people)
    turn = (
        []
        if table["turn"] is None
        else [page.say("paused.turn", name=page.name(page.players[table["turn"]]))]
    )
    return [*turn, page.say("paused.back", here=here, people=len(people))]
