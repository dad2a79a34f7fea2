"""A match that is standing still, and why."""

from ...protocol.commands import Resume
from ..controls import Open
from ..layout.geometry import at_most, columns, rows
from ..paint.theme import MUTED
from .base import BUTTON_HEIGHT, Button, Page


class PauseScreen(Page):
    def draw(self) -> None:
        scene, cause = self.scene, self.view["paused"]
        box = at_most(self.layout.stage, 1200, 660)
        sign, title, faces, buttons = rows(box, None, 150, 130, BUTTON_HEIGHT, gap=26)
        self.set_scene()
        scene.icon("parking" if cause == "locked" else "paused", sign.center, sign.height * 0.9)
        damaged = cause == "restarted" and self.room["moves_lost"]
        scene.text(self.say("paused.damaged" if damaged else f"paused.{cause}"), title, 58)
        count = len(self.players)
        for player, cell in zip(
            self.players, columns(at_most(faces, 170 * count), *[None] * count), strict=True
        ):
            face, name = rows(cell, None, 36 if cell.width > 130 else 0)
            self.face(player, face.center, min(face.width - 10, 90))
            if name.height:
                scene.text(self.name(player), name.inflate(-10, 0), 28, MUTED, bold=False)
        resume = Button("play", self.say("button.resume"), Resume(), primary=True)
        if cause == "empty":
            self.buttons(buttons, Button("code", self.say("menu.code"), Open("code"), primary=True))
        elif cause == "restarted":
            self.buttons(buttons, resume, Button("again", self.say("button.new_match"), Open("new_match")))
        else:
            self.buttons(buttons, resume)
