"""Holds board, reserves and money in a form that is quick to search, and plays the `move` step on it.

All are tuples, because a search makes and hashes some ten thousand of them in a turn.
"""

import re
from typing import Final, NamedTuple

from app.rules import BLACK, KINDS, WHITE, State
from app.rules.model.geometry import SHIFTS
from app.rules.model.material import LETTERS, MAX_TRAITOR_VALUE
from app.rules.model.notation import ACTIONS
from app.rules.model.supply import promotion_choices

from .bitboards import (
    BISHOP_ATTACKS,
    BISHOP_LINES,
    DROP_ZONES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    RANKS,
    ROOK_ATTACKS,
    ROOK_LINES,
    TRAITOR_ATTACKS,
    pawn_attacks,
    pawn_steps,
    squares_in,
)

# A side holds a bitboard per kind, their union, a count per kind in reserve, the money, and the kind that a
# pawn would become (PAWN if there is none).
Side = tuple[int, ...]
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, PIECES, RESERVE = range(8)
MONEY: Final = RESERVE + len(KINDS)
PROMOTION: Final = MONEY + 1


class Position(NamedTuple):
    # This is the colour of `us`, the side to move.
    color: int
    us: Side
    them: Side
    traitor: int
    traitor_owner: int
    traitor_value: int


# A move is a kind, an origin and a target. The origin of a drop is DROPPED.
Move = tuple[int, int, int]
DROPPED: Final = -1
TRAITOR_STEP, TRAITOR_CAPTURE, NOTHING = 6, 7, 8
PASS: Final = (NOTHING, 0, 0)

_PIECE: Final = re.compile(r"\w")
_PLACES: Final = {
    letter: (color, kind) for color in (WHITE, BLACK) for kind, letter in enumerate(LETTERS[color])
}
_TRAITOR_STEPS: Final = {
    point: [(TRAITOR_STEP, 0, target) for target, _ in SHIFTS[point] if target in TRAITOR_ATTACKS]
    for point in TRAITOR_ATTACKS
}


def position_of(state: State, mover: int) -> Position:
    """Converts the state as if the mover's turn began now."""
    boards = ([0] * len(KINDS), [0] * len(KINDS))
    for piece in _PIECE.finditer(state.board):
        color, kind = _PLACES[piece[0]]
        boards[color][kind] |= 1 << piece.start()
    us, them = (
        (*boards[color], sum(boards[color]), *state.reserves[color], state.money[color], promotion)
        for color in (mover, 1 - mover)
        for promotion in [_promotion(state, color) if boards[color][PAWN] else QUEEN]
    )
    return Position(mover, us, them, state.traitor, state.traitor_owner, state.traitor_value)


def _promotion(state: State, color: int) -> int:
    choices = promotion_choices(state, color)
    return next((KINDS.index(kind) for kind in "QKRNB" if kind in choices), PAWN)


def moves_in(position: Position) -> list[Move]:
    """Lists everything that the `move` step offers, captures first."""
    color, us, them, traitor, owner, _ = position
    enemies = them[PIECES]
    occupied = us[PIECES] | enemies
    empty = ~occupied
    captures: list[Move] = []
    quiet: list[Move] = []
    if owner == color:
        captures += [
            (TRAITOR_CAPTURE, 0, target) for target in squares_in(TRAITOR_ATTACKS[traitor] & enemies)
        ]
        quiet += _TRAITOR_STEPS[traitor]
    for kind in range(PIECES):
        for origin in squares_in(us[kind]):
            if kind == PAWN:
                reach = pawn_attacks(1 << origin, color) & enemies | pawn_steps(1 << origin, color) & empty
                if us[PROMOTION] == PAWN:
                    reach &= ~RANKS[color][8] | (them[KING] if them[KING].bit_count() == 1 else 0)
            elif kind == KNIGHT:
                reach = KNIGHT_ATTACKS[origin]
            elif kind == KING:
                reach = KING_ATTACKS[origin]
            else:
                reach = 0 if kind == ROOK else BISHOP_ATTACKS[origin][occupied & BISHOP_LINES[origin]]
                if kind != BISHOP:
                    reach |= ROOK_ATTACKS[origin][occupied & ROOK_LINES[origin]]
            if reach & enemies:
                captures += [(kind, origin, target) for target in squares_in(reach & enemies)]
            quiet += [(kind, origin, target) for target in squares_in(reach & empty)]
        if us[RESERVE + kind]:
            quiet += [(kind, DROPPED, target) for target in squares_in(DROP_ZONES[color][kind] & empty)]
    return [*captures, *reversed(quiet), PASS]


def played(position: Position, move: Move) -> Position:
    """Returns the position after the move, with the other player to move."""
    color, us, them, traitor, owner, value = position
    kind, origin, target = move
    bit = 1 << target
    if kind < PIECES:
        side = list(us)
        if origin == DROPPED:
            side[RESERVE + kind] -= 1
        else:
            side[kind] ^= 1 << origin
            side[PIECES] ^= 1 << origin
            if kind == PAWN and bit & RANKS[color][8]:
                kind = side[PROMOTION]
        side[kind] |= bit
        side[PIECES] |= bit
        us = tuple(side)
    elif kind != TRAITOR_CAPTURE:
        return Position(1 - color, them, us, target if kind == TRAITOR_STEP else traitor, owner, value)
    if bit & them[PIECES]:
        them = (*[board & ~bit for board in them[:RESERVE]], *them[RESERVE:])
    return Position(1 - color, them, us, traitor, owner, value)


def played_action(position: Position, action: str) -> Position:
    """Plays any action on the board from its notation, including card 10's shifts, as `played` does."""
    verb, piece, origin, target, _ = ACTIONS[action]
    if verb == "move":
        is_own = position.us[PIECES] >> origin & 1
        if not is_own:
            position = played(position, PASS)
        kind = PAWN
        while not position.us[kind] >> origin & 1:
            kind += 1
        position = played(position, (kind, origin, target))
        return position if is_own else played(position, PASS)
    if verb == "drop":
        return played(position, (KINDS.index(piece), DROPPED, target))
    if verb == "pass":
        return played(position, PASS)
    return played(position, (TRAITOR_STEP if verb == "traitor_step" else TRAITOR_CAPTURE, 0, target))


def flipped(position: Position) -> Position:
    """Returns the position after the player who has just moved buys the traitor."""
    color, us, them, traitor, _, value = position
    them = (*them[:MONEY], them[MONEY] - value, them[PROMOTION])
    return Position(color, us, them, traitor, 1 - color, min(MAX_TRAITOR_VALUE, value + 1))
