"""Pages that ask before something is given up."""

from ...protocol.commands import ClearTally, EndMatch, Finish, Rematch, Remove
from ..actions import Back
from ..layout.geometry import Point, at_most, rows
from ..paint.theme import RED
from .base import BUTTON_HEIGHT, Button, Page
from .board import Board


class _Question(Page):
    def ask(self, question: str, answer: Button) -> Point:
        """Returns the place for a picture."""
        picture, words, buttons = rows(
            at_most(self.layout.stage, 1100, 540), None, 170, BUTTON_HEIGHT, gap=24
        )
        self.set_scene()
        self.scene.text(question, words, 58)
        cancel = Button("back", self.say("button.cancel"), Back(), primary=not answer.primary)
        self.buttons(buttons, *((cancel, answer) if answer.primary else (answer, cancel)))
        return picture.center


class EndMatchScreen(Page):
    """The standings, and the two ways out. Enter takes the one that has a winner."""

    def draw(self) -> None:
        table = self.view["table"]
        assert table
        stage = at_most(self.layout.stage, 1100, min(1200, 260 + 104 * len(self.players)))
        words, board, buttons = rows(stage, 110, None, BUTTON_HEIGHT, gap=20)
        self.set_scene()
        already = table["last_round"]
        self.scene.text(self.say("finish.already" if already else f"finish.{self.view['phase']}"), words, 40)
        Board(self.scene, self.context).draw_in(board, table, None)
        back = Button("back", "", Back(), primary=already)
        end = Button("cross", self.say("button.no_winner"), EndMatch())
        finish = Button("flag", self.say("finish.button"), Finish(), primary=True)
        self.buttons(buttons, back, end, *([] if already else [finish]))


class NewMatchScreen(_Question):
    """Cancel takes the place of the button that asked, and Enter too, so a second press loses nothing."""

    def draw(self) -> None:
        answer = Button("again", self.say("button.new_match"), Rematch(turn=self.view["turn"]))
        self.scene.icon("again", self.ask(self.say("ask.new_match"), answer), 190, RED)


class RemoveScreen(_Question):
    def draw(self) -> None:
        player = next(one for one in self.everyone if one["id"] == self.context.controls.pages[-1].player)
        answer = Button("cross", self.say("button.remove"), Remove(player=player["id"]), primary=True)
        self.face(player, self.ask(self.say("ask.remove", name=self.name(player)), answer), 200)


class ClearTallyScreen(_Question):
    def draw(self) -> None:
        answer = Button("cross", self.say("tally.clear"), ClearTally())
        self.scene.icon("crown", self.ask(self.say("tally.clear.ask"), answer), 190)
