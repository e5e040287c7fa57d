"""Lists the actions that each decision offers, and finds the next decision."""

from collections.abc import Callable
from typing import Final

from app.rules.model.draft import AnyState, Draft
from app.rules.model.geometry import LAST_RANK, PAWN_STEPS, SQUARE_NAMES, TRAITOR_STEPS
from app.rules.model.material import BLACK, DIE_FACES, EMPTY, KINDS, MAX_HAND, WHITE, letter_of, owner_of
from app.rules.model.state import State, Task
from app.rules.model.supply import deck, promotion_choices, supply

from .moves import (
    drops,
    find_all,
    is_last_king,
    piece_moves,
    promotion_square,
    shifts,
    squares_of,
    traitor_captures,
)

TURN_STEPS: Final = tuple(
    (Task("gamble", color), Task("trade", color), Task("move", color)) for color in (WHITE, BLACK)
)
PAWN_MOVES_OF_CARD_3: Final = 3
_ROLLS: Final = [f"die:{face}" for face in DIE_FACES]


def _move(draft: Draft, task: Task) -> list[str]:
    color = task.player
    offers = piece_moves(draft, color, squares_of(draft.board, color), capturing=True) + drops(draft, color)
    if draft.traitor_owner == color:
        offers += TRAITOR_STEPS[draft.traitor]
        offers += traitor_captures(draft)
    return [*offers, "pass"]


def bars_flip(state: AnyState, task: Task) -> bool:
    return task.fewer_choices and state.options.flip_instead_of_buying


def allows_only_moves(state: AnyState, task: Task) -> bool:
    return task.card == 1 and state.options.card_one_moves_only


def _trade(draft: Draft, task: Task) -> list[str]:
    color, money = task.player, draft.money[task.player]
    prices = zip(KINDS, draft.options.prices, strict=False)
    offers = ["buy:" + kind for kind, price in prices if price <= money and supply(draft, color, kind)]
    if draft.traitor_owner != color and draft.traitor_value <= money and not bars_flip(draft, task):
        offers.append("flip")
    if not task.fewer_choices:
        offers.append("save")
    return [*offers, "pass"]


def _gamble(draft: Draft, task: Task) -> list[str]:
    hand = draft.hands[task.player]
    offers = [f"play:{card}" for card in set(hand)]
    if len(hand) < MAX_HAND:
        offers.append("draw")
    return [*offers, "roll", "pass"]


def _extra_move(draft: Draft, task: Task) -> list[str]:
    color, board = task.player, draft.board
    fresh = [
        square
        for square in squares_of(board, color)
        if not draft.moved >> square & 1 or board[square] in "Kk"
    ]
    offers = piece_moves(draft, color, fresh, capturing=False)
    if allows_only_moves(draft, task):
        return [*offers, "pass"]
    offers += drops(draft, color)
    if draft.traitor_owner == color and not draft.traitor_moved:
        offers += TRAITOR_STEPS[draft.traitor]
    return [*offers, "pass"]


def _knight_move(draft: Draft, task: Task) -> list[str]:
    knights = find_all(draft.board, letter_of(task.player, "N"))
    return [*piece_moves(draft, task.player, knights, capturing=False), "pass"]


def _pawn_move(draft: Draft, task: Task) -> list[str]:
    color = task.player
    offers = [
        move
        for origin in find_all(draft.board, letter_of(color, "P"))
        for target, move in PAWN_STEPS[color][origin]
        if draft.board[target] == EMPTY and target not in LAST_RANK[color]
    ]
    if task.left == PAWN_MOVES_OF_CARD_3:
        offers += drops(draft, color, "P")
    return [*offers, "pass"]


def _drop(draft: Draft, task: Task) -> list[str]:
    if task.fewer_choices and task.die:
        return drops(draft, task.player)
    return [*drops(draft, task.player, "PNB" if task.fewer_choices else KINDS), "pass"]


def _withdraw(draft: Draft, task: Task) -> list[str]:
    squares = squares_of(draft.board, task.player)
    return ["withdraw:" + SQUARE_NAMES[square] for square in squares if not is_last_king(draft.board, square)]


def _promote(draft: Draft, _: Task) -> list[str]:
    owner = owner_of(draft.board[promotion_square(draft.board)])
    return ["promote:" + kind for kind in promotion_choices(draft, owner)]


_OFFERS: Final[dict[str, Callable[[Draft, Task], list[str]]]] = {
    "move": _move,
    "trade": _trade,
    "gamble": _gamble,
    "extra_move": _extra_move,
    "knight_move": _knight_move,
    "pawn_move": _pawn_move,
    "drop": _drop,
    "withdraw": _withdraw,
    "shift": lambda draft, _: [*shifts(draft), *TRAITOR_STEPS[draft.traitor], "pass"],
    "take": lambda draft, task: ["take:" + kind for kind in "BNP" if supply(draft, task.player, kind)],
    "promote": _promote,
    "discard": lambda draft, task: [
        f"discard:{card}" for card in set(draft.drawn or draft.hands[task.player])
    ],
    "bonus_card": lambda _draft, _task: ["draw", "pass"],
    "die": lambda _draft, _task: _ROLLS,
    "card": lambda draft, _: [f"card:{card}" for card in set(deck(draft))],
}


def next_in_turn(draft: Draft) -> list[str]:
    """Skips the decisions that offer only `pass`. Returns the next one's actions, or [] at the turn's end."""
    pending = draft.pending
    while pending:
        task = pending[-1]
        offers = _OFFERS[task.decision](draft, task)
        if offers and offers != ["pass"]:
            return offers
        pending.pop()
    return []


def settle(draft: Draft) -> State:
    """Advances to the next decision, in the next turn if need be, and returns the finished state."""
    if draft.winner is not None:
        draft.pending.clear()
        return draft.freeze(())
    while not (offers := next_in_turn(draft)):
        draft.turn = 1 - draft.turn
        draft.turn_number += 1
        draft.moved = 0
        draft.traitor_moved = False
        draft.pending += TURN_STEPS[draft.turn]
    return draft.freeze(tuple(sorted(offers)))
