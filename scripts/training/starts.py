"""Makes the positions from which training games begin."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, cast

from app.computer.compiled.bitboards import KNIGHT
from app.computer.compiled.compiler import compiled
from app.computer.compiled.network import WHOLE_GAME, Network, load
from app.computer.compiled.position import Position, position_of
from app.computer.compiled.records import Array
from app.rules import EDITION, KINDS, Options, State, from_position, new_game
from app.rules.engine.moves import threatened_kings
from app.rules.model.geometry import POINTS, SQUARE_NAMES
from app.rules.model.options import EDITIONS

from .self_play import Game, play_game, seed

# This share of games begins at a random ending. Whole games reach a lone king too seldom to teach the hunt.
_RANDOM_ENDINGS = 0.35
# This share of whole games has the one house rule that the network is told of. The search handles the others.
_UNLIMITED_SUPPLY = 0.12
_TURNS_OF_AN_ENDING = 60
# Endings to practise come from this many games of this many turns, with one position kept in _PLIES_APART.
_SOURCES, _TURNS_OF_A_SOURCE, _PLIES_APART = 4000, 300, 25

# A start is a position, and the number of the turn after which the game is stopped.
Start = tuple[Position, int]


def ending(white: str, black: str, random: Random) -> State:
    """Places these pieces at random, with no king attacked. All other pieces count as captured."""
    in_the_box = EDITIONS[EDITION].pieces_per_color
    sides = {
        color: {
            "money": random.randint(0, 19),
            "reserve": {},
            "captured": {kind: in_the_box[kind] - pieces.count(kind) for kind in KINDS},
            "hand": random.sample(range(1, 11), random.randint(0, 3)),
        }
        for color, pieces in (("white", white), ("black", black))
    }
    traitor = {"at": random.choice(list(POINTS)), "owner": "black", "value": random.randint(6, 10)}
    while True:
        board = {}
        for piece in white + black.lower():
            # A pawn stands in its own half.
            squares = {"P": SQUARE_NAMES[8:32], "p": SQUARE_NAMES[32:56]}.get(piece, SQUARE_NAMES)
            board[random.choice([square for square in squares if square not in board])] = piece
        state = from_position({"board": board, "traitor": traitor, **sides, "discards": [], "turn": "white"})
        if not threatened_kings(state):
            return state


def _random_ending(random: Random) -> Start:
    most_pawns = random.choice((0, 0, 2, 5))
    strong, weak = (
        "K"
        + "".join(random.sample("NNBBRRRQQK", random.choice(counts)))
        + "P" * random.randint(0, most_pawns)
        for counts in ((0, 1, 1, 1, 2, 2, 3), (0, 0, 0, 1))
    )
    return position_of(ending(strong, weak, random)), _TURNS_OF_AN_ENDING


def whole_game_start(random: Random) -> Start:
    if random.random() < _RANDOM_ENDINGS:
        return _random_ending(random)
    return position_of(new_game(Options(unlimited_supply=random.random() < _UNLIMITED_SUPPLY))), 130


def ending_starts(whole_game_weights: Path) -> Callable[[Random], Start]:
    """Returns a maker of starts: random endings, and those that the first network's own games reach."""
    network, game, first = Network.zeros(), Game.zeros(), position_of(new_game())
    load(network, whole_game_weights)

    @cache
    def endings_of(number: int) -> Array:
        compiled(seed)(number)
        compiled(play_game)(network, game, first, _TURNS_OF_A_SOURCE, WHOLE_GAME.discount)
        positions = cast(Any, game)["plies"]["position"][: game.length]
        return positions[~positions["supply"][:, :, KNIGHT:].any(axis=(1, 2))][::_PLIES_APART].copy()

    def start(random: Random) -> Start:
        if random.random() >= _RANDOM_ENDINGS:
            for number in random.sample(range(_SOURCES), 10):
                if len(positions := endings_of(number)):
                    position = positions[random.randrange(len(positions))]
                    return position, position["turn_number"] + _TURNS_OF_AN_ENDING
        return _random_ending(random)

    return start
