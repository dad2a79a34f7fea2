"""Two fixed players to measure other bots against. Both always call, and play whenever they can."""

from ..cards import COLOR_OF, WILD_DRAW_FOUR
from ..moves import Move
from ..view import View
from .bot import Bot
from .habits import most_held_color


class EagerBot(Bot):
    """Jumps in whenever it can."""

    def react(self, view: View) -> Move | None:
        return super().react(view) or (self.choose(view) if view.plays else None)


class RandomBot(EagerBot):
    """Any legal card, and a random color."""

    def choose(self, view: View) -> Move:
        plays = view.plays
        if not plays:
            return self.random.choice([move for move in view.legal_moves if move.action != "challenge"])
        playable = {play.card for play in plays}
        card = self.random.choice([card for card in view.hand if card in playable])
        return self.random.choice([play for play in plays if play.card == card])


class BaselineBot(EagerBot):
    """A Wild Draw Four if legal, else a random colored card, else a Wild; names its most held color."""

    def choose(self, view: View) -> Move:
        best = most_held_color(view)
        moves = [move for move in view.legal_moves if move.color in (None, best)]
        colored = [move for card in view.hand if COLOR_OF[card] for move in moves if move.card == card]
        return self.random.choice(
            [move for move in moves if move.card == WILD_DRAW_FOUR]
            or colored
            or [move for move in moves if move.card]
            or [move for move in moves if move.action != "challenge"]
        )
