"""Reading a record, as saved by Parkplay or typed by a person."""

from typing import Any

from .cards import COLOR_OF, COLORS, Card, Color
from .moves import SEAT_LETTERS, Move
from .record import DIRECTIONS, FORMAT, Deal, Position, Record
from .record_json import BadRecord, as_object, as_word, at, expect, load_json, with_keys
from .rules import Rules
from .state import Side


def read_record(source: str | bytes | dict[str, Any]) -> Record:
    """Read a record from a file's content, or from its JSON object. Raises BadRecord."""
    data = source if isinstance(source, dict) else load_json(source)
    with at("the record"):
        data = with_keys(data, ("format", "players", "start"), ("rules", "scores", "little", "seed", "moves"))
    with at("format"):
        if expect(data["format"], int) != FORMAT:
            raise ValueError(f"this version of Parkplay reads format {FORMAT}, not {data['format']}")
    with at("rules"):
        options = {key: as_word(value) for key, value in as_object(data.get("rules", {})).items()}
        rules = Rules.preset(expect(options.pop("preset", "standard"), str), **options)
    with at("players"):
        players = tuple(expect(name, str).strip() for name in expect(data["players"], list))
        rules.check_seats(len(players))
    with at("seed"):
        seed = expect(data.get("seed", 0), int)
    seats = len(players)
    with at("little"):
        little = frozenset(_seat(letter, seats) for letter in expect(data.get("little", []), list))
    record = Record(
        players,
        rules,
        _scores(data.get("scores", {}), seats, rules),
        seed,
        _start(data["start"], seats, rules),
        _moves(data.get("moves", []), seats),
        little,
    )
    with at("start"):
        record.opening()
    return record


def _seat(value: object, seats: int) -> int:
    letter = expect(value, str).strip().upper()
    if letter not in tuple(SEAT_LETTERS[:seats]):
        raise ValueError(f"there is no seat {letter!r}; the seats are A to {SEAT_LETTERS[seats - 1]}")
    return SEAT_LETTERS.index(letter)


def _cards(value: object, place: str) -> tuple[Card, ...]:
    with at(place):
        cards = [
            [face.strip().upper() for face in expect(card, str).split("/")] for card in expect(value, list)
        ]
        for faces in cards:
            if unknown := [face for face in faces if face not in COLOR_OF]:
                raise ValueError(f"there is no card {unknown[0]!r}; cards look like R7, GS, BR, YD, W or W4")
    return tuple(map("/".join, cards))


def _scores(value: object, seats: int, rules: Rules) -> tuple[int, ...]:
    scores = [0] * seats
    with at("scores"):
        for letter, score in as_object(value).items():
            seat = _seat(letter, seats)
            if expect(score, int) < 0:
                raise ValueError(f"{letter.upper()}'s score is negative")
            if 0 < rules.target <= score:
                raise ValueError(
                    f"{letter.upper()}'s {score} has already reached the target of {rules.target}"
                )
            scores[seat] = score
    return tuple(scores)


def _start(value: object, seats: int, rules: Rules) -> Deal | Position:
    with at("start"):
        if not as_object(value).keys() & {"dealer", "deck"}:
            optional = ("color", "draw", "direction", "side")
            return _position(with_keys(value, ("hands", "discard", "turn"), optional), seats, rules)
        start = with_keys(value, ("dealer",), ("deck",))
    with at("start.dealer"):
        return Deal(_seat(start["dealer"], seats), _cards(start.get("deck", []), "start.deck"))


def _position(start: dict[str, Any], seats: int, rules: Rules) -> Position:
    with at("start.hands"):
        hands = {
            _seat(letter, seats): _cards(hand, f"start.hands.{letter.upper()}")
            for letter, hand in as_object(start["hands"]).items()
        }
        for seat in range(seats):
            if not hands.get(seat):
                raise ValueError(f"seat {SEAT_LETTERS[seat]} has no cards")
            if 0 < rules.knockout <= len(hands[seat]):
                raise ValueError(f"seat {SEAT_LETTERS[seat]} would be out at {rules.knockout} cards")
    discard = _cards(start["discard"], "start.discard")
    if not discard:
        raise BadRecord("start.discard: there must be a top card")
    with at("start.side"):
        side: Side = as_word(expect(start.get("side", "day"), str))
        if side not in ("day", "night"):
            raise ValueError(f"expected day or night, not {side!r}")
    with at("start.color"):
        color = _color(as_word(start.get("color")), discard[-1].split("/")[0 if side == "day" else -1])
    with at("start.turn"):
        turn = _seat(start["turn"], seats)
    with at("start.direction"):
        word = as_word(expect(start.get("direction", "clockwise"), str))
        if word not in DIRECTIONS.values():
            raise ValueError(f"expected clockwise or counterclockwise, not {word!r}")
    draw = _cards(start.get("draw", []), "start.draw")
    direction = 1 if word == "clockwise" else -1
    return Position(tuple(hands[seat] for seat in range(seats)), discard, color, draw, turn, direction, side)


def _color(word: object, top: Card) -> Color:
    own = COLOR_OF[top]
    if own and word not in (None, own):
        raise ValueError(f"the top card {top} is {own}, not {word!r}")
    for color in COLORS:
        if color == (own or word):
            return color
    raise ValueError(f"the top card {top} needs a color: {', '.join(COLORS)}")


def _moves(value: object, seats: int) -> tuple[Move, ...]:
    with at("moves"):
        texts = expect(value, list)
    known: dict[str, Move] = {}  # a long round repeats a few hundred moves
    for number, text in enumerate(texts, 1):
        if not (isinstance(text, str) and text in known):
            with at(f"move {number}"):
                known[text] = move = Move.parse(expect(text, str))
                _seat(SEAT_LETTERS[max(move.seat, move.target or 0)], seats)
    return tuple(known[text] for text in texts)
