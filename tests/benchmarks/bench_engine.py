"""Engine moves per second, beside RLCard's UnoGame.

Both deal four seats, list the legal moves at each step, pick one at random and apply it, dealing again when
a round ends. RLCard offers a draw only when no card fits and has no calls, so our player picks among its
cards too, and draws only without one. RLCard's step also builds its next player's state; ours checks the
move, keeps the earlier round intact and reports events.
"""

import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from parkplay_engine import Round
from tests.benchmarks.figure import Figure

PEER = "rlcard==1.2.0"
PEER_FOLDER = Path(__file__).parents[2] / ".venv-bench" / f"rlcard-{sys.implementation.cache_tag}"
SEATS = 4
ROUNDS = 200  # in one turn of one side
TURNS = 15


def measure():
    uno_game = _peer()
    pairs = [(_rate(_ours, turn), _rate(_theirs, turn, uno_game)) for turn in range(TURNS)]
    ours, theirs = (median(side) for side in zip(*pairs, strict=True))
    return [
        Figure(
            "Engine moves per second against RLCard, four seats",
            median(our / their for our, their in pairs),
            "x",
            at_least=0.8,
            detail=f"{ours:,.0f} against {theirs:,.0f} a second",
        )
    ]


def _peer():
    if not (PEER_FOLDER / "rlcard").exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", PEER_FOLDER, PEER]
        subprocess.run(install, check=True, stdout=sys.stderr)
    sys.path.append(str(PEER_FOLDER))
    from rlcard.games.uno.game import UnoGame

    return UnoGame


def _rate(play, *arguments):
    began = process_time()
    moves = play(*arguments)
    return moves / (process_time() - began)


def _ours(turn):
    choose, moves = Random(turn).choice, 0
    for number in range(ROUNDS):
        round = Round.deal(SEATS, seed=turn * ROUNDS + number)
        while round.turn is not None:
            legal = round.legal_moves(round.turn)
            round, _ = round.apply(choose([move for move in legal if move.card] or legal))
            moves += 1
    return moves


def _theirs(turn, uno_game):
    choose, moves = Random(turn).choice, 0
    game = uno_game(num_players=SEATS)
    game.np_random.seed(turn)
    for _ in range(ROUNDS):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(choose(state["legal_actions"]))
            moves += 1
    return moves
