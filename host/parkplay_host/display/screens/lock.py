"""All that is shown while the car isn't parked. It knows nothing of the game, and it doesn't move."""

from ..layout.geometry import at_most, rows
from ..paint.theme import MUTED, YELLOW
from .base import Page


class LockScreen(Page):
    def draw(self) -> None:
        scene = self.scene
        box = at_most(self.layout.safe, 1300 if self.layout.wide else 840, 680)
        sign, title, reason, keys = rows(box, 250, 170, 110, None, gap=14)
        scene.icon("parking", sign.center, 240)
        scene.text(self.say("lock.title"), title, 68)
        scene.text(self.say(f"lock.{self.view['lock']}"), reason, 42, MUTED, bold=False)
        if self.context.status.can_shift:
            scene.text(self.say("lock.keys"), keys, 32, YELLOW, bold=False)
        self.signal_label()
