"""Explains why an action is not legal, without using anything that the actor may not see."""

from typing import Final, TypedDict

from app.rules.model.geometry import (
    DROPS,
    LAST_RANK,
    PAWN_CAPTURES,
    PAWN_SHIFTS,
    PAWN_STEPS,
    SHIFTS,
    SQUARE_NAMES,
    TRAITOR_SQUARES,
)
from app.rules.model.material import EMPTY, KIND_INDEX, drop_ranks, owner_of
from app.rules.model.notation import ACTIONS, Action
from app.rules.model.state import State, Task
from app.rules.model.supply import supply

from .decisions import allows_only_moves, bars_flip
from .moves import piece_moves

Param = str | int | list[int]

MESSAGES: Final = {
    "not_an_action": "that is not an action",
    "game_over": "the game is over",
    "wrong_decision": "that does not answer the decision '{decision}'",
    "cannot_pass": "this decision cannot be passed",
    "already_bought": "saving is not possible after a purchase",
    "flip_after_buying": "under this game's rules, a flip is not possible after a purchase",
    "moves_only": "under this game's rules, card 1 only moves a piece",
    "too_expensive": "that costs {price}, and there is only {money}",
    "supply_empty": "the supply has no {piece} left",
    "hand_full": "the hand already holds three cards",
    "card_not_in_hand": "card {card} is not in the hand",
    "card_not_drawn": "card {card} is not one of the two just drawn",
    "card_not_in_deck": "the deck has no card {card}",
    "not_in_reserve": "the reserve has no {piece}",
    "wrong_drop_rank": "a {piece} is dropped on the ranks {ranks}",
    "only_one_major": "card 4 drops at most one rook, queen or king",
    "drop_only_first": "only the first part of card 3 may be a drop",
    "wrong_piece": "this card does not move or drop a {piece}",
    "no_piece": "there is no piece on {square}",
    "not_your_piece": "the piece on {square} is the opponent's",
    "square_occupied": "{square} is occupied",
    "cannot_reach": "that {piece} cannot reach {square}",
    "already_moved": "the piece on {square} has already moved in this turn",
    "capture_not_allowed": "only the first step of a turn can capture",
    "pawn_backwards": "a pawn is never shifted toward its owner",
    "promotion_not_allowed": "card 3 takes no pawn to the last rank",
    "nothing_to_promote_to": "no piece is available to replace the pawn",
    "last_king": "the only king cannot be withdrawn",
    "traitor_not_yours": "the traitor is the opponent's",
    "traitor_already_yours": "the traitor's owner cannot flip it",
    "traitor_has_moved": "the traitor has already moved in this turn",
    "traitor_cannot_reach": "that is out of the traitor's reach",
    "nothing_to_capture": "no piece of the opponent stands on {square}",
}

_VERBS_OF: Final = {
    "move": ("move", "drop", "traitor_step", "traitor_capture"),
    "extra_move": ("move", "drop", "traitor_step", "traitor_capture"),
    "knight_move": ("move",),
    "pawn_move": ("move", "drop"),
    "shift": ("move", "traitor_step", "traitor_capture"),
    "trade": ("buy", "flip", "save"),
    "gamble": ("roll", "draw", "play"),
    "bonus_card": ("draw",),
}
_PIECE_OF: Final = {"knight_move": "N", "pawn_move": "P"}


class Blocked(TypedDict):
    """Says why an action is not legal now, with the `reason` and `params` that its refusal would have."""

    reason: str
    params: dict[str, Param]


class IllegalAction(ValueError):
    """The action is not legal. `reason` is a stable code, and `params` holds the details for a message."""

    def __init__(self, reason: str, **params: Param) -> None:
        super().__init__(reason)
        self.reason = reason
        self.params = params

    def __str__(self) -> str:
        return MESSAGES[self.reason].format(**self.params)


def explain(state: State, text: str) -> IllegalAction:
    """Returns the error for an action that is not in `state.legal`."""
    action = ACTIONS.get(text)
    if action is None:
        return IllegalAction("not_an_action")
    if not state.pending:
        return IllegalAction("game_over")
    task = state.pending[-1]
    if action.verb == "pass":
        return IllegalAction("cannot_pass")
    if action.verb not in _VERBS_OF.get(task.decision, (task.decision,)):
        return IllegalAction("wrong_decision", decision=task.decision)
    match action.verb:
        case "move":
            return _explain_move(state, task, action)
        case "drop" | "traitor_step" if allows_only_moves(state, task):
            return IllegalAction("moves_only")
        case "drop":
            return _explain_drop(state, task, action)
        case "traitor_step" | "traitor_capture":
            return _explain_traitor(state, task, action)
        case "withdraw":
            return _explain_origin(state, task, action) or IllegalAction("last_king")
        case _:
            blocked = explain_off_board(state, task.player, action)
            return IllegalAction(blocked["reason"], **blocked["params"])


def explain_off_board(state: State, player: int, action: Action) -> Blocked:
    """Returns a dict and not the costlier exception, as every view of a trade asks about several actions."""
    match action.verb:
        case "buy" if supply(state, player, action.piece):
            price = getattr(state.options.prices, action.piece)
            return {"reason": "too_expensive", "params": {"price": price, "money": state.money[player]}}
        case "save":
            return {"reason": "already_bought", "params": {}}
        case "flip" if state.traitor_owner == player:
            return {"reason": "traitor_already_yours", "params": {}}
        case "flip" if bars_flip(state, state.pending[-1]):
            return {"reason": "flip_after_buying", "params": {}}
        case "flip":
            price = state.traitor_value
            return {"reason": "too_expensive", "params": {"price": price, "money": state.money[player]}}
        case "draw":
            return {"reason": "hand_full", "params": {}}
        case "card":
            return {"reason": "card_not_in_deck", "params": {"card": action.number}}
        case "play" | "discard":
            reason = "card_not_drawn" if action.number in state.hands[player] else "card_not_in_hand"
            return {"reason": reason, "params": {"card": action.number}}
        case _:
            return {"reason": "supply_empty", "params": {"piece": action.piece}}


def _explain_origin(state: State, task: Task, action: Action) -> IllegalAction | None:
    letter, square = state.board[action.origin], SQUARE_NAMES[action.origin]
    if letter == EMPTY:
        return IllegalAction("no_piece", square=square)
    if owner_of(letter) != task.player and task.decision != "shift":
        return IllegalAction("not_your_piece", square=square)
    return None


def _explain_move(state: State, task: Task, action: Action) -> IllegalAction:
    if refusal := _explain_origin(state, task, action):
        return refusal
    origin, target = action.origin, action.target
    kind, owner, occupant = state.board[origin].upper(), owner_of(state.board[origin]), state.board[target]
    if kind != _PIECE_OF.get(task.decision, kind):
        return IllegalAction("wrong_piece", piece=kind)
    if task.decision == "extra_move" and kind != "K" and state.moved >> origin & 1:
        return IllegalAction("already_moved", square=SQUARE_NAMES[origin])
    if occupant != EMPTY and (owner_of(occupant) == owner or task.decision == "shift"):
        return IllegalAction("square_occupied", square=SQUARE_NAMES[target])
    move = (target, SQUARE_NAMES[origin] + SQUARE_NAMES[target])
    if task.decision == "shift":
        if move in SHIFTS[origin] and move not in PAWN_SHIFTS[owner][origin]:
            return IllegalAction("pawn_backwards")
        in_reach = move in SHIFTS[origin]
    elif kind == "P":
        in_reach = move in (PAWN_STEPS if occupant == EMPTY else PAWN_CAPTURES)[owner][origin]
    else:
        in_reach = move[1] in piece_moves(state, owner, [origin], capturing=True)
    if not in_reach:
        return IllegalAction("cannot_reach", piece=kind, square=SQUARE_NAMES[target])
    if occupant != EMPTY and task.decision != "move":
        return IllegalAction("capture_not_allowed")
    if task.decision == "pawn_move" and target in LAST_RANK[owner]:
        return IllegalAction("promotion_not_allowed")
    return IllegalAction("nothing_to_promote_to")


def _explain_drop(state: State, task: Task, action: Action) -> IllegalAction:
    kind = action.piece
    if task.decision == "pawn_move" and kind != "P":
        return IllegalAction("wrong_piece", piece=kind)
    if not state.reserves[task.player][KIND_INDEX[kind]]:
        return IllegalAction("not_in_reserve", piece=kind)
    if all(square != action.target for square, _ in DROPS[task.player][kind]):
        return IllegalAction("wrong_drop_rank", piece=kind, ranks=drop_ranks(task.player, kind))
    if state.board[action.target] != EMPTY:
        return IllegalAction("square_occupied", square=SQUARE_NAMES[action.target])
    return IllegalAction("drop_only_first" if task.decision == "pawn_move" else "only_one_major")


def _explain_traitor(state: State, task: Task, action: Action) -> IllegalAction:
    capturing = action.verb == "traitor_capture"
    if task.decision != "shift" and state.traitor_owner != task.player:
        return IllegalAction("traitor_not_yours")
    if capturing and task.decision != "move":
        return IllegalAction("capture_not_allowed")
    if task.decision == "extra_move" and state.traitor_moved:
        return IllegalAction("traitor_has_moved")
    if capturing and action.target in TRAITOR_SQUARES[state.traitor]:
        return IllegalAction("nothing_to_capture", square=SQUARE_NAMES[action.target])
    return IllegalAction("traitor_cannot_reach")
