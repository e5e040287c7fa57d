"""Writes positions as JSON, and checks them as it reads them."""

from typing import Any, Final, TypedDict

from app.rules.engine.decisions import TURN_STEPS, settle
from app.rules.engine.play import new_game
from app.rules.model.draft import AnyState, Draft
from app.rules.model.geometry import POINTS, SQUARE_NAMES, SQUARES
from app.rules.model.material import (
    ACTOR_NAMES,
    COLOR_NAMES,
    COLORS,
    EMPTY,
    KINDS,
    MAX_MONEY,
    MAX_TRAITOR_VALUE,
    ColorName,
)
from app.rules.model.options import EDITIONS, NO_HOUSE_RULES, Options
from app.rules.model.state import Cards, Counts, State
from app.rules.model.supply import by_kind

from .problems import PositionProblem, problem, problems_in, refuse

# A count of pieces gets near this limit only under an unlimited supply.
MAX_COUNT: Final = 1_000_000
_LETTERS: Final = tuple(KINDS + KINDS.lower())
# Stands for a field whose absence has been reported already.
_MISSING: Final = object()


def board_by_square(board: str) -> dict[str, str]:
    return {SQUARE_NAMES[square]: letter for square, letter in enumerate(board) if letter != EMPTY}


class Traitor(TypedDict):
    at: str
    owner: ColorName
    value: int


def traitor_of(state: AnyState) -> Traitor:
    owner = COLOR_NAMES[state.traitor_owner]
    return {"at": SQUARE_NAMES[state.traitor], "owner": owner, "value": state.traitor_value}


def to_position(state: AnyState) -> dict[str, Any]:
    """Returns the position as a JSON object that `from_position` reads. It reveals both hands."""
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
    """Returns the state at the beginning of the turn that a JSON position describes.

    Raises InvalidPosition, with all its `problems`, if the position is malformed or no game could hold it.
    """
    reader = _Reader(position, options)
    if reader.problems:
        raise refuse(reader.problems)
    return settle(reader.draft)


def first_state(options: Options, position: object | None) -> State:
    """Returns a game's first state: the given position, or else the set-up before the opening draws."""
    return new_game(options) if position is None else from_position(position, options)


def check_position(position: object, options: Options) -> tuple[dict[str, Any] | None, list[PositionProblem]]:
    """Returns the position as `to_position` writes it, or None if it is malformed, and all its problems."""
    reader = _Reader(position, options)
    return to_position(reader.draft) if reader.is_well_formed else None, reader.problems


class _Reader:
    """Reads a position. It replaces a bad value with a harmless one, so one pass finds every problem."""

    def __init__(self, position: object, options: Options) -> None:
        self.problems: list[PositionProblem] = []
        draft = self.draft = Draft(new_game(options))
        given = self._fields(position, "position", "board", "traitor", *COLORS, "discards", "turn")
        draft.board = self._board(given["board"]) or draft.board
        traitor = self._fields(given["traitor"], "traitor", "at", "owner", "value")
        draft.traitor = self._named(traitor["at"], "traitor.at", POINTS, "a point from a1 to g7")
        draft.traitor_owner = self._named(traitor["owner"], "traitor.owner", COLORS, "white or black")
        draft.traitor_value = self._number(traitor["value"], "traitor.value", 1, MAX_TRAITOR_VALUE)
        white, black = (self._side(given[name], name) for name in COLORS)
        draft.money, draft.reserves = (white[0], black[0]), (white[1], black[1])
        draft.captured, draft.hands = (white[2], black[2]), (white[3], black[3])
        draft.discards = self._cards(given["discards"], "discards")
        draft.turn = self._named(given["turn"], "turn", COLORS, "white or black")
        draft.turn_number = 1 + draft.turn
        draft.pending = list(TURN_STEPS[draft.turn])
        self.is_well_formed = not self.problems
        self.problems += problems_in(draft)

    def _report(self, value: object, code: str, **params: str | int) -> None:
        if value is not _MISSING and (found := problem(code, **params)) not in self.problems:
            self.problems.append(found)

    def _malformed(self, value: object, field: str, expected: str) -> None:
        self._report(value, "malformed", field=field, expected=expected)

    def _fields(self, value: object, field: str, *keys: str) -> dict[str, object]:
        if not isinstance(value, dict) or set(value) != set(keys):
            self._malformed(value, field, f"an object with exactly the keys {', '.join(keys)}")
        return {key: value.get(key, _MISSING) if isinstance(value, dict) else _MISSING for key in keys}

    def _named(self, value: object, field: str, table: dict[str, int], expected: str) -> int:
        if isinstance(value, str) and value in table:
            return table[value]
        self._malformed(value, field, expected)
        return 0

    def _number(self, value: object, field: str, least: int, most: int) -> int:
        if type(value) is int and least <= value <= most:
            return value
        self._report(value, "out_of_range", field=field, min=least, max=most)
        return 0

    def _board(self, value: object) -> str | None:
        if isinstance(value, dict) and all(name in SQUARES and it in _LETTERS for name, it in value.items()):
            return "".join(value.get(name, EMPTY) for name in SQUARE_NAMES)
        self._malformed(
            value, "board", f"an object of squares from a1 to h8, each with one of {KINDS} in either case"
        )
        return None

    def _side(self, value: object, name: str) -> tuple[int, Counts, Counts, Cards]:
        side = self._fields(value, name, "money", "reserve", "captured", "hand")
        return (
            self._number(side["money"], f"{name}.money", 0, MAX_MONEY),
            self._counts(side["reserve"], f"{name}.reserve"),
            self._counts(side["captured"], f"{name}.captured"),
            self._cards(side["hand"], f"{name}.hand"),
        )

    def _counts(self, value: object, field: str) -> Counts:
        if not isinstance(value, dict) or not set(value) <= set(KINDS):
            self._malformed(value, field, f"an object that counts pieces by the letters {KINDS}")
            return (0,) * len(KINDS)
        return tuple(self._number(value.get(kind, 0), f"{field}.{kind}", 0, MAX_COUNT) for kind in KINDS)

    def _cards(self, value: object, field: str) -> Cards:
        cards = EDITIONS[self.draft.options.edition].cards
        if isinstance(value, list) and all(type(card) is int and card in cards for card in value):
            return tuple(sorted(value))
        self._malformed(value, field, f"a list of cards from {cards[0]} to {cards[-1]}")
        return ()
