"""The positions from which training games begin."""

from random import Random

from app.rules import EDITION, KINDS, Options, State, from_position, new_game
from app.rules.unstable import EDITIONS, POINTS, SQUARE_NAMES, threatened_kings

# Whole games seldom reach a lone king, so without these the network would not learn to hunt one.
_ENDINGS = 0.4
# The one house rule that the network is told of. The search handles the others.
_UNLIMITED_SUPPLY = 0.12


def ending(white: str, black: str, random: Random) -> State:
    """These pieces stand at random, and all others are captured. No king is attacked."""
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


def random_start(random: Random) -> tuple[State, int]:
    """With the number of turns after which the game is stopped."""
    if random.random() >= _ENDINGS:
        return new_game(Options(unlimited_supply=random.random() < _UNLIMITED_SUPPLY)), 130
    most_pawns = random.choice((0, 0, 2, 5))
    strong, weak = (
        "K"
        + "".join(random.sample("NNBBRRRQQK", random.choice(counts)))
        + "P" * random.randint(0, most_pawns)
        for counts in ((0, 1, 1, 1, 2, 2, 3), (0, 0, 0, 1))
    )
    return ending(strong, weak, random), 60
