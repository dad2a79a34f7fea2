"""What lies over any page while the car is parked."""

import math

from ...protocol.commands import AnswerClaim
from ...protocol.views import TableView
from ..controls import Open
from ..layout.geometry import at_most, beside, columns, rows
from ..paint import sprites
from ..paint.sprites import stamp
from ..paint.theme import GROUND, MUTED, RAISED, TEXT, YELLOW
from ..timeline import LAST_ROUND_CALL
from .base import BUTTON_HEIGHT, Button, Page, pop
from .joining import Stand


class Overlays(Page):
    def draw(self) -> None:
        if not (self.context.controls.pages or self.context.headline):
            self._note()
            self._last_round_call()
            if self.view["table"]:
                self._corner()
        self._greetings()
        if self.layout.stand:
            Stand(self.scene, self.context).draw_in(self.layout.stand)
        self.signal_label()
        self._hand_over()
        self._claim()
        self._message()
        self._focus()

    def _corner(self) -> None:
        self.menu_button()
        if (invite := self.layout.invite) and self.takes_presses:
            self.button(Button("code", self.say("button.invite"), Open("code")), invite)
        elif invite:  # a latecomer has nothing to press, so they are told the code
            self.scene.text(self.say("watch.code", code=self.room["code"]), invite, 32, MUTED, align=1)

    def _note(self) -> None:
        notices, waiting, table = self.context.status.notices, self.waiting_here, self.view["table"]
        if notices:
            self.scene.text(self.say(f"notice.{notices[0]}"), self.scene.note, 30, YELLOW)
        elif table and table["last_round"] and not table["outcome"]:
            self.scene.text(self.say("length.last"), self.scene.note, 34, YELLOW)
        elif waiting:
            words = self.say(
                "note.waiting", name=self.name(waiting[0]), count=len(waiting), others=len(waiting) - 1
            )
            self.scene.text(words, self.scene.note, 30, MUTED)
        elif table and self.view["phase"] != "match_over":
            self.scene.text(self._progress(table), self.scene.note, 30, MUTED, bold=False)

    def _progress(self, table: TableView) -> str:
        number, target = table["round"], self.room["rules"]["target"]
        if not target:
            return self.goal(0)
        if table["seconds_left"] is not None:
            left = self.say("length.left", count=math.ceil(table["seconds_left"] / 60))
            return self.say("note.timed", number=number, left=left)
        return self.say("note.round", number=number, goal=self.goal(target))

    def _last_round_call(self) -> None:
        progress = (self.context.now - self.context.timeline.last_round_at) / LAST_ROUND_CALL
        if progress < 1:
            words = stamp(self.say("length.last"), self.scene.px(76), YELLOW, GROUND)
            pop(self.scene, words, self.layout.stage.center, progress)

    def _greetings(self) -> None:
        """Reactions appear beside the player's face or, for someone who isn't shown, by the note."""
        scene = self.scene
        for cue in self.context.timeline.running(self.context.now):
            face, progress = scene.faces.get(cue.event.get("player", -1)), cue.progress(self.context.now)
            if cue.event["kind"] == "react":
                width = max(70, min(150, face.width * 0.8)) if face else 90
                picture = sprites.art(f"reaction/{cue.event['reaction']}", scene.px(width))
                place = (
                    beside(face.center, -0.88, -0.47, (face.width + width) / 2) if face else scene.note.center
                )
                pop(scene, picture, place, progress)
            elif face:
                ripple = sprites.ring(scene.px(face.width), YELLOW)
                scene.put(ripple, face.center, alpha=1 - progress, zoom=1 + progress * 0.7)

    def _claim(self) -> None:
        player = next((one for one in self.everyone if one["id"] in self.room["claims"]), None)
        if player is None or not self.takes_presses:
            return
        box = rows(at_most(self.layout.stage, 820), None, 260)[1]
        self.scene.panel(box, RAISED, 36, YELLOW)
        self.scene.target(box, None)
        question, buttons = rows(box.inflate(-56, -44), None, BUTTON_HEIGHT, gap=12)
        face, words = columns(question, 96, None, gap=20)
        self.face(player, face.center, 96)
        self.scene.text(self.say("ask.claim", name=self.name(player)), words, 38, align=-1)
        self.buttons(
            buttons,
            Button("cross", self.say("button.deny"), AnswerClaim(player=player["id"], approve=False)),
            Button("check", self.say("button.approve"), AnswerClaim(player=player["id"], approve=True)),
        )

    def _message(self) -> None:
        controls = self.context.controls
        if controls.message:
            self._banner(self.say(controls.message, volume=controls.speaker.volume), TEXT)

    def _hand_over(self) -> None:
        event = self.context.timeline.hand_over(self.context.now)
        for player in self.everyone:
            if event and player["id"] == event["player"]:
                self._banner(self.say(f"event.{event['kind']}", name=self.name(player)), YELLOW)

    def _banner(self, words: str, color: str) -> None:
        box = at_most(rows(self.layout.stage, 110, None)[0], min(1100, self.scene.width_of(words, 36) + 70))
        self.scene.panel(box, color, 34)
        self.scene.text(words, box.inflate(-60, -12), 36, GROUND)

    def _focus(self) -> None:
        focus, targets = self.context.controls.focus, self.scene.pressable
        if focus is not None and focus < len(targets):
            box = targets[focus].box.inflate(12, 12)
            radius = box.height / 2 if box.height < 115 else 32
            self.scene.outline(box, TEXT, radius, 5)
