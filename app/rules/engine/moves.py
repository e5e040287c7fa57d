"""What can be done on the board: moves, drops, shifts and the traitor's captures."""

import re
from functools import lru_cache

from app.rules.model.draft import AnyState
from app.rules.model.geometry import (
    DROPS,
    LAST_RANK,
    LEAPS,
    PAWN_CAPTURES,
    PAWN_SHIFTS,
    PAWN_STEPS,
    SHIFTS,
    SLIDES,
    SQUARE_NAMES,
    TRAITOR_SQUARES,
)
from app.rules.model.material import BLACK, EMPTY, KIND_INDEX, KINDS, LETTERS, WHITE, letter_of
from app.rules.model.supply import promotion_choices

_PIECES = tuple(re.compile(f"[{letters}]") for letters in LETTERS)


def squares_of(board: str, color: int) -> list[int]:
    return [match.start() for match in _PIECES[color].finditer(board)]


def find_all(board: str, letter: str) -> list[int]:
    squares = []
    square = board.find(letter)
    while square >= 0:
        squares.append(square)
        square = board.find(letter, square + 1)
    return squares


def is_last_king(board: str, square: int) -> bool:
    return board[square] in "Kk" and board.count(board[square]) == 1


def promotion_square(board: str) -> int:
    """Where the pawn stands during `promote`. Its owner need not be the one who decides."""
    square = board.find("P", LAST_RANK[WHITE].start)
    return square if square >= 0 else board.index("p", 0, LAST_RANK[BLACK].stop)


def pawn_may_enter(state: AnyState, color: int, square: int) -> bool:
    """The last rank is closed to a pawn that nothing could replace, unless it wins there."""
    return (
        square not in LAST_RANK[color]
        or bool(promotion_choices(state, color))
        or is_last_king(state.board, square)
    )


def piece_moves(state: AnyState, color: int, origins: list[int], *, capturing: bool) -> list[str]:
    board = state.board
    prey = LETTERS[1 - color] if capturing else ""
    open_to = EMPTY + prey
    moves = []
    for origin in origins:
        kind = board[origin].upper()
        if kind == "P":
            for target, move in PAWN_STEPS[color][origin]:
                if board[target] == EMPTY and pawn_may_enter(state, color, target):
                    moves.append(move)
            for target, move in PAWN_CAPTURES[color][origin]:
                if board[target] in prey and pawn_may_enter(state, color, target):
                    moves.append(move)
        elif kind in LEAPS:
            moves += [move for target, move in LEAPS[kind][origin] if board[target] in open_to]
        else:
            for ray in SLIDES[kind][origin]:
                for target, move in ray:
                    if board[target] != EMPTY:
                        if board[target] in prey:
                            moves.append(move)
                        break
                    moves.append(move)
    return moves


def drops(state: AnyState, color: int, kinds: str = KINDS) -> list[str]:
    board, reserve = state.board, state.reserves[color]
    return [
        drop
        for kind in kinds
        if reserve[KIND_INDEX[kind]]
        for square, drop in DROPS[color][kind]
        if board[square] == EMPTY
    ]


def shifts(state: AnyState) -> list[str]:
    board = state.board
    moves = []
    for color in (WHITE, BLACK):
        for origin in squares_of(board, color):
            is_pawn = board[origin] in "Pp"
            for target, move in PAWN_SHIFTS[color][origin] if is_pawn else SHIFTS[origin]:
                if board[target] == EMPTY and (not is_pawn or pawn_may_enter(state, color, target)):
                    moves.append(move)
    return moves


def traitor_captures(state: AnyState) -> list[str]:
    prey = LETTERS[1 - state.traitor_owner]
    squares = TRAITOR_SQUARES[state.traitor]
    return ["Tx" + SQUARE_NAMES[square] for square in squares if state.board[square] in prey]


# Most actions leave the board as it is, and every view of it asks again.
@lru_cache(maxsize=4096)
def _attacked_by_officer(board: str, square: int, attacker: int) -> bool:
    _, knight, bishop, rook, queen, king = tuple(LETTERS[attacker])
    for kind, letter in (("N", knight), ("K", king)):
        for origin, _ in LEAPS[kind][square]:
            if board[origin] == letter:
                return True
    for kind, letter in (("B", bishop), ("R", rook)):
        for ray in SLIDES[kind][square]:
            for origin, _ in ray:
                if board[origin] != EMPTY:
                    if board[origin] in (letter, queen):
                        return True
                    break
    return False


def can_be_captured(state: AnyState, square: int, attacker: int) -> bool:
    """Whether the attacker could capture on the square if their `move` step began now."""
    board = state.board
    if state.traitor_owner == attacker and square in TRAITOR_SQUARES[state.traitor]:
        return True
    for origin, _ in PAWN_CAPTURES[1 - attacker][square]:
        if board[origin] == LETTERS[attacker][0] and pawn_may_enter(state, attacker, square):
            return True
    return _attacked_by_officer(board, square, attacker)


def threatened_kings(state: AnyState) -> list[int]:
    return [
        square
        for color in (WHITE, BLACK)
        for square in find_all(state.board, letter_of(color, "K"))
        if can_be_captured(state, square, 1 - color)
    ]
