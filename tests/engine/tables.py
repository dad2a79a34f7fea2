"""Positions written briefly, and rounds played at random."""

from collections import Counter
from random import Random

from parkplay_engine import DECK, IllegalMove, Move, Round, Rules, read_record
from parkplay_engine.cards import NUMBERS
from parkplay_engine.moves import SEAT_LETTERS
from parkplay_engine.rules import CHOICES, most_seats

BLUES = "B1 B2 B3 B4 B6 B7 B8 B9 B1 B2 B3 B4"  # none of them follows the usual R5
OTHERS = ("G3 Y1 Y2", "YS Y3 Y4")
LONG_ROUND = 400  # moves
DEALT_DECKS = ("numbers", *("full", "ruthless", "two_sided") * 2)  # most options are about action cards


def table(
    *hands, discard="R5", color=None, draw=BLUES, direction="clockwise", side=None, scores=None, **rules
):
    """A's turn. Given one hand, two other seats are added. A hand of "*" holds all remaining cards."""
    hands = [*hands, *OTHERS] if len(hands) == 1 else hands
    rest = Counter(DECK) - Counter(" ".join([*hands, discard, draw]).split())
    held = [list(rest.elements()) if hand == "*" else hand.split() for hand in hands]
    start = {
        "hands": dict(zip(SEAT_LETTERS, held, strict=False)),
        "discard": discard.split(),
        "color": color,
        "draw": draw.split(),
        "turn": "A",
        "direction": direction,
        "side": side,
    }
    record = {"format": 1, "players": ["?"] * len(hands), "rules": rules, "scores": scores, "start": start}
    return read_record(record).opening()


def play(round, moves):
    for move in moves.split(","):
        round, _ = round.apply(Move.parse(move))
    return round


def refusal(round, move):
    """The reason that the move is refused for, or None."""
    try:
        round.apply(Move.parse(move) if isinstance(move, str) else move)
    except IllegalMove as error:
        return error.reason
    return None


def counts(round):
    return [len(hand) for hand in round.hands]


def turn(round):
    return None if round.turn is None else SEAT_LETTERS[round.turn]


def random_deal(seed):
    """Any combination of options, at any table that it allows."""
    random = Random(seed)
    seats = 2 + seed % 9
    options = {option: random.choice(choices) for option, choices in CHOICES.items()}
    for option in ("hand_size", "knockout"):  # chance would miss some of their values on some deck
        options[option] = CHOICES[option][seed // len(DEALT_DECKS) % len(CHOICES[option])]
    options["partners"] &= seats >= 4 and seats % 2 == 0
    if options["partners"]:
        options |= {"scoring": "winner_collects", "knockout": 0}
    options["deck"] = DEALT_DECKS[seed % len(DEALT_DECKS)]
    rules = Rules(**options, target=random.choice((0, 100, 500)))
    seats = min(seats, most_seats(rules))
    return Round.deal(seats, rules, seed=seed, dealer=random.randrange(seats), little=[0] * (seed % 5 == 4))


def all_legal_moves(round):
    return [move for seat in range(len(round.hands)) for move in round.legal_moves(seat)]


def holds_up_the_end(round, move):
    """Without a knockout, random play on the ruthless deck hands out cards as fast as it sheds them."""
    leads = len(round.hands[move.seat]) == min(filter(None, map(len, round.hands)))
    return move.card is not None and (move.card[1:] in ("7", "0") or (not leads and move.card not in NUMBERS))


def random_steps(round, seed, *, hoard_for=0, most=20_000):
    """(before, move, after, events) to the round's end. At first, players may draw whenever they can."""
    random = Random(seed)
    for step in range(most):
        if round.outcome:
            return
        moves = all_legal_moves(round)
        assert moves, "the round is stuck"
        draws = [move for move in moves if move.action in ("draw", "pass")]
        odds = [0.1 if move in draws else 1 for move in moves]
        if step > LONG_ROUND:
            odds = [
                odd * (0.001 if holds_up_the_end(round, move) else 1)
                for move, odd in zip(moves, odds, strict=True)
            ]
        move = draws[0] if draws and step < hoard_for else random.choices(moves, odds)[0]
        after, events = round.apply(move)
        yield round, move, after, events
        round = after
    raise AssertionError(f"no end in {most} moves")
