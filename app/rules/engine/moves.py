"""Generates the actions on the board: moves, drops, shifts and the traitor's captures."""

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
from app.rules.model.material import BLACK, EMPTY, KIND_INDEX, KINDS, LETTERS, WHITE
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
    """Finds the pawn that awaits promotion. Its owner need not be the player who decides."""
    square = board.find("P", LAST_RANK[WHITE].start)
    return square if square >= 0 else board.index("p", 0, LAST_RANK[BLACK].stop)


def pawn_may_enter(state: AnyState, color: int, square: int) -> bool:
    """Keeps a pawn off the last rank if no piece could replace it, unless it wins the game there."""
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


def _attackers(board: str, square: int, color: int) -> list[tuple[int, bool]]:
    """Lists the colour's attackers of a square as (origin, is a pawn), in ascending order."""
    pawn, knight, bishop, rook, queen, king = tuple(LETTERS[color])
    found = []
    for letter, steps in ((pawn, PAWN_CAPTURES[1 - color]), (knight, LEAPS["N"]), (king, LEAPS["K"])):
        if letter in board:
            for origin, _ in steps[square]:
                if board[origin] == letter:
                    found.append((origin, letter == pawn))
    for letter, rays in ((bishop, SLIDES["B"]), (rook, SLIDES["R"])):
        if letter in board or queen in board:
            for ray in rays[square]:
                for origin, _ in ray:
                    if board[origin] != EMPTY:
                        if board[origin] in (letter, queen):
                            found.append((origin, False))
                        break
    return sorted(found)


# The result is cached, because most actions leave the board as it is and every view asks again.
@lru_cache(maxsize=4096)
def _kings(board: str) -> list[tuple[int, int, list[tuple[int, bool]]]]:
    """Lists each king as (its square, the attacking colour, its attackers)."""
    return [
        (square, attacker, _attackers(board, square, attacker))
        for letter, attacker in (("K", BLACK), ("k", WHITE))
        for square in find_all(board, letter)
    ]


def king_captures(state: AnyState) -> dict[int, list[str]]:
    """Maps each attacked king's square to the actions that would capture it in the opponent's `move` step."""
    found: dict[int, list[str]] = {}
    for square, attacker, origins in _kings(state.board):
        for origin, is_pawn in origins:
            if not is_pawn or pawn_may_enter(state, attacker, square):
                found.setdefault(square, []).append(SQUARE_NAMES[origin] + SQUARE_NAMES[square])
        if state.traitor_owner == attacker and square in TRAITOR_SQUARES[state.traitor]:
            found.setdefault(square, []).append("Tx" + SQUARE_NAMES[square])
    return found


def threatened_kings(state: AnyState) -> list[int]:
    return list(king_captures(state))
