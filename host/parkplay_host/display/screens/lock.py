"""All that is shown while the car isn't parked. It knows nothing of the game, and it doesn't move."""

from ..layout.geometry import at_most, rows
from ..paint.theme import MUTED, YELLOW
from ..room_link import lock_words
from .base import Page


class LockScreen(Page):
    def draw(self) -> None:
        scene = self.scene
        box = at_most(self.layout.safe, 1300 if self.layout.wide else 840, 680)
        sign, title, reason, hint = rows(box, 250, 170, 110, None, gap=14)
        words = lock_words(self.view)
        scene.icon("parking", sign.center, 240)
        scene.text(self.say(words.title), title, 68)
        scene.text(self.say(words.reason), reason, 42, MUTED, bold=False)
        if key := self._hint():
            scene.text(self.say(key), hint, 32, YELLOW, bold=False)
        self.signal_label()

    def _hint(self) -> str | None:
        if self.view["lock"] == "resting":
            return "watch.wake" if self.context.status.watch_only else "lock.resting.hint"
        could_stay = not (self.context.settings.stay_parked or self.room["kiosk"] or self.view["simulated"])
        if self.view["car_off"] and could_stay:
            return "lock.off.hint"
        return "lock.keys" if self.context.status.can_shift else None
