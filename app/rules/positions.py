"""Positions as JSON: written for anyone, and checked once when read."""

from collections import Counter
from typing import Any, TypedDict

from .engine.decisions import TURN_STEPS, settle
from .engine.play import NO_HOUSE_RULES, new_game
from .model.draft import Draft
from .model.geometry import LAST_RANK, POINTS, SQUARE_NAMES, SQUARES
from .model.material import (
    ACTOR_NAMES,
    BLACK,
    CARDS,
    COLOR_NAMES,
    COLORS,
    COPIES_PER_CARD,
    EMPTY,
    KIND_INDEX,
    KINDS,
    MAX_HAND,
    MAX_MONEY,
    MAX_TRAITOR_VALUE,
    WHITE,
    ColorName,
    letter_of,
)
from .model.state import Cards, Counts, Options, State
from .model.supply import by_kind, deck_size, supply


class InvalidPosition(ValueError):
    """The position is malformed, or no game could hold it."""


def board_by_square(board: str) -> dict[str, str]:
    return {SQUARE_NAMES[square]: letter for square, letter in enumerate(board) if letter != EMPTY}


class Traitor(TypedDict):
    at: str
    owner: ColorName
    value: int


def traitor_of(state: State) -> Traitor:
    owner = COLOR_NAMES[state.traitor_owner]
    return {"at": SQUARE_NAMES[state.traitor], "owner": owner, "value": state.traitor_value}


def to_position(state: State) -> dict[str, Any]:
    """The whole position, with both hands."""
    position: dict[str, Any] = {"board": board_by_square(state.board), "traitor": traitor_of(state)}
    for name, color in COLORS.items():
        position[name] = {
            "money": state.money[color],
            "reserve": by_kind(state.reserves[color]),
            "captured": by_kind(state.captured[color]),
            "hand": list(state.hands[color]),
        }
    return position | {"discards": list(state.discards), "turn": ACTOR_NAMES[state.turn]}


def from_position(position: object, options: Options = NO_HOUSE_RULES) -> State:
    """The state at the beginning of the position's turn. Raises InvalidPosition."""
    given = _fields(position, "the position", "board", "traitor", "white", "black", "discards", "turn")
    traitor = _fields(given["traitor"], "the traitor", "at", "owner", "value")
    white, black = (_fields(given[name], name, "money", "reserve", "captured", "hand") for name in COLORS)
    draft = Draft(new_game(options))
    draft.board = _board(given["board"])
    draft.traitor = _named(traitor["at"], POINTS, "the traitor stands on a point from a1 to g7")
    draft.traitor_owner = _named(traitor["owner"], COLORS, "the traitor's owner is white or black")
    draft.traitor_value = _number(traitor["value"], range(1, MAX_TRAITOR_VALUE + 1), "the traitor's value")
    money = range(MAX_MONEY + 1)
    draft.money = (_number(white["money"], money, "money"), _number(black["money"], money, "money"))
    draft.reserves = (_counts(white["reserve"]), _counts(black["reserve"]))
    draft.captured = (_counts(white["captured"]), _counts(black["captured"]))
    draft.hands = (_cards(white["hand"]), _cards(black["hand"]))
    draft.discards = _cards(given["discards"])
    draft.turn = _named(given["turn"], COLORS, "the turn is white's or black's")
    draft.turn_number = 1 + draft.turn
    draft.pending = list(TURN_STEPS[draft.turn])
    _check_pieces(draft)
    _check_cards(draft)
    return settle(draft)


def _require(holds: object, rule: str) -> None:
    if not holds:
        raise InvalidPosition(rule)


def _fields(value: object, what: str, *keys: str) -> dict[str, object]:
    if not isinstance(value, dict) or set(value) != set(keys):
        raise InvalidPosition(f"{what} is an object with exactly the keys {', '.join(keys)}")
    return value


def _named(value: object, table: dict[str, int], rule: str) -> int:
    if not isinstance(value, str) or value not in table:
        raise InvalidPosition(rule)
    return table[value]


def _number(value: object, allowed: range, what: str) -> int:
    if type(value) is not int or value not in allowed:
        raise InvalidPosition(f"{what} is a whole number from {allowed[0]} to {allowed[-1]}")
    return value


def _board(value: object) -> str:
    if not isinstance(value, dict):
        raise InvalidPosition("the board is an object of squares and pieces")
    board = [EMPTY] * 64
    for name, letter in value.items():
        _require(
            letter in tuple(KINDS + KINDS.lower()), f"a piece on the board is one of {KINDS} in either case"
        )
        board[_named(name, SQUARES, "squares run from a1 to h8")] = letter
    return "".join(board)


def _counts(value: object) -> Counts:
    if not isinstance(value, dict) or not set(value) <= set(KIND_INDEX):
        raise InvalidPosition(f"reserve and captured are objects that count pieces by the letters {KINDS}")
    return tuple(_number(value.get(kind, 0), range(1_000_001), "a count of pieces") for kind in KINDS)


def _cards(value: object) -> Cards:
    if not isinstance(value, list):
        raise InvalidPosition("hands and discards are lists of cards")
    return tuple(sorted(_number(card, CARDS, "a card") for card in value))


def _check_pieces(draft: Draft) -> None:
    edge = [*LAST_RANK[WHITE], *LAST_RANK[BLACK]]
    _require(all(draft.board[square] not in "Pp" for square in edge), "no pawn stands on rank 1 or 8")
    for name, color in COLORS.items():
        _require(letter_of(color, "K") in draft.board, f"{name} has no king on the board")
        for kind in KINDS:
            _require(supply(draft, color, kind) >= 0, f"{name} has more of the piece {kind} than exist")


def _check_cards(draft: Draft) -> None:
    _require(max(map(len, draft.hands)) <= MAX_HAND, f"a hand holds at most {MAX_HAND} cards")
    for card, copies in Counter((*draft.hands[WHITE], *draft.hands[BLACK], *draft.discards)).items():
        _require(copies <= COPIES_PER_CARD, f"there are only {COPIES_PER_CARD} copies of card {card}")
    _require(deck_size(draft), "the deck is never empty")
