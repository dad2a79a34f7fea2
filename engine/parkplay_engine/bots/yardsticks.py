"""Two fixed players to measure other bots against. Both always call, and play whenever they can."""

from ..cards import COLOR_OF, KIND_OF
from ..moves import Move
from ..view import View
from .bot import Bot
from .habits import most_held_color
from .winding_down import wound_down


class EagerBot(Bot):
    """Jumps in whenever it can."""

    def react(self, view: View) -> Move | None:
        return super().react(view) or (self.choose(view) if view.plays else None)


class RandomBot(EagerBot):
    """Any legal card, and a random color."""

    def choose(self, view: View) -> Move:
        plays = wound_down(view).plays
        if not plays:
            return self.random.choice([move for move in view.legal_moves if move.action != "challenge"])
        playable = {play.card for play in plays}
        card = self.random.choice([card for card in view.hand if card in playable])
        return self.random.choice([play for play in plays if play.card == card])


class BaselineBot(EagerBot):
    """A wild that attacks if legal, else a random colored card, else a Wild; names its most held color."""

    def choose(self, view: View) -> Move:
        best = most_held_color(view)
        moves = [move for move in wound_down(view).legal_moves if move.color in (None, best)]
        colored = [move for card in view.hand if COLOR_OF[card] for move in moves if move.card == card]
        wilds = [move for move in moves if move.card and not COLOR_OF[move.card]]
        return self.random.choice(
            [move for move in wilds if move.card and KIND_OF[move.card].effect]
            or colored
            or wilds
            or [move for move in moves if move.action != "challenge"]
        )
