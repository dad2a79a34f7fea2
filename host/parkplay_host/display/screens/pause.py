"""A match that is standing still, and why."""

from ...protocol.commands import Resume
from ..controls import Open
from ..layout import at_most, columns, rows
from ..paint import MUTED
from .base import BUTTON_HEIGHT, Button, Page


def draw(page: Page) -> None:
    scene, cause = page.scene, page.view["paused"]
    box = at_most(page.layout.stage, 1200, 660)
    sign, title, faces, buttons = rows(box, None, 150, 130, BUTTON_HEIGHT, gap=26)
    page.fair_from_afar()
    paused = "pause" if page.status.watch_only else "paused"  # on its yellow disc, it invites a tap
    scene.icon("parking" if cause == "locked" else paused, sign.center, sign.height * 0.9)
    damaged = cause == "restarted" and page.room["moves_lost"]
    scene.text(page.say("paused.damaged" if damaged else f"paused.{cause}"), title, 58)
    count = len(page.players)
    for player, cell in zip(page.players, columns(at_most(faces, 170 * count), *[None] * count), strict=True):
        face, name = rows(cell, None, 36 if cell.width > 130 else 0)
        page.face(player, face.center, min(face.width - 10, 90))
        if name.height:
            scene.text(page.name(player), name.inflate(-10, 0), 28, MUTED, bold=False)
    resume = Button("play", page.say("button.resume"), Resume(), primary=True)
    if cause == "empty":
        page.buttons(buttons, Button("code", page.say("menu.code"), Open("code"), primary=True))
    elif cause == "restarted":
        page.buttons(buttons, resume, Button("again", page.say("button.new_match"), Open("new_match")))
    else:
        page.buttons(buttons, resume)
