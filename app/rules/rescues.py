"""Finds the ways in which a player can still save their last king in this turn.

They follow from the board, the money and the player's own hand, so they give no secret away.
"""

from typing import Final, Literal, TypedDict, get_args

from .engine.moves import king_captures
from .engine.play import apply
from .model.geometry import LAST_RANK, SLIDES
from .model.material import DIE_FACES, letter_of
from .model.notation import ACTIONS
from .model.state import State
from .threats import last_king_is_open

Answer = Literal["win", "flee", "capture", "block", "shift", "second_king", "flip", "card"]
_OFF_THE_BOARD: Final = ("trade", "gamble", "die", "card", "take", "discard", "bonus_card")


class Rescues(TypedDict):
    # Each of these kinds of answer saves the king for sure.
    answers: list[Answer]
    # These cards and purchases do so. A piece that is bought then needs a card that drops it.
    actions: list[str]
    # These faces of the die would save the king.
    faces: list[int]


def rescues_of(state: State, color: int) -> Rescues:
    """Returns a player's rescues. There are none unless they decide in their turn, with their last king open.

    Each step that is still to come is looked at as if the player did nothing before it.
    """
    answers: set[Answer] = set()
    actions: list[str] = []
    faces: list[int] = []
    if not state.actor == state.turn == color or not last_king_is_open(state, color):
        return {"answers": [], "actions": actions, "faces": faces}
    if state.decision not in _OFF_THE_BOARD:
        answers |= {_kind_of(state, action) for action in _tries(state) if _saves(state, action, color)}
    if state.decision == "move":
        state = apply(state, "pass")
    purchases = state if state.decision == "trade" else None
    if purchases:
        state = apply(state, "pass")
    if state.decision == "gamble":
        actions += _saving_cards(state)
        rolled = apply(state, "roll")
        faces += [face for face in DIE_FACES if _saves(rolled, f"die:{face}", color)]
    if purchases:
        actions += _saving_purchases(purchases, needs_card=not actions)
    answers |= {"flip" if action == "flip" else "card" for action in actions}
    return {
        "answers": [each for each in get_args(Answer) if each in answers],
        "actions": actions,
        "faces": faces,
    }


def _saving_cards(state: State) -> list[str]:
    return [each for each in state.legal if each.startswith("play:") and _saves(state, each, state.turn)]


def _saving_purchases(state: State, *, needs_card: bool) -> list[str]:
    """Returns the flip if it saves the king, and with `needs_card` the pieces and cards that do together."""
    found = ["flip"] if "flip" in state.legal and _saves(state, "flip", state.turn) else []
    cards: list[str] = []
    for purchase in state.legal:
        if needs_card and purchase.startswith("buy:"):
            bought = apply(state, purchase)
            if saving := _saving_cards(apply(bought, "pass") if bought.decision == "trade" else bought):
                found.append(purchase)
                cards += saving
    return found + sorted(set(cards))


def _saves(before: State, action: str, color: int) -> bool:
    """Checks whether the action, with the rest of its effect, makes the king safe whatever others decide."""
    state = apply(before, action)
    # A pawn of the opponent's that was shifted to its last rank may become a new attacker.
    if state.winner is not None or not (last_king_is_open(state, color) or state.decision == "promote"):
        return True
    if state.turn != color or state.decision in _OFF_THE_BOARD:
        return False
    outcomes = (_saves(state, each, color) for each in _tries(state))
    return any(outcomes) if state.actor == color else all(outcomes)


def _tries(state: State) -> list[str]:
    """Lists the decision's actions, less those that are too far from the attack to matter."""
    task, color = state.pending[-1], state.turn
    leads_on = task.left > 1 and task.decision != "drop"
    if leads_on or task.decision in ("move", "promote", "withdraw"):
        return [action for action in state.legal if action != "pass"]
    near = _lines_of_attack(state, color)
    return [
        action
        for action in state.legal
        if (parts := ACTIONS[action]).verb == "traitor_step"
        or parts.piece == "K"
        or not near.isdisjoint((parts.origin, parts.target))
        or (parts.target in LAST_RANK[color] and state.board[parts.origin] == letter_of(color, "P"))
    ]


def _lines_of_attack(state: State, color: int) -> set[int]:
    """Returns the squares of the king and its attackers, and those between them."""
    king = state.board.index(letter_of(color, "K"))
    attackers = {ACTIONS[capture].origin for capture in king_captures(state)[king] if capture[0] != "T"}
    squares = {king, *attackers}
    for ray in SLIDES["Q"][king]:
        line = [square for square, _ in ray]
        squares.update(*(line[: line.index(attacker)] for attacker in attackers if attacker in line))
    return squares


def _kind_of(state: State, action: str) -> Answer:
    """Names the kind of an action that saves the king."""
    parts, after = ACTIONS[action], apply(state, action)
    if after.winner is not None:
        return "win"
    if parts.verb == "move" and state.board[parts.origin] == letter_of(state.turn, "K"):
        return "flee"
    if parts.piece == "K" or (after.decision == "promote" and last_king_is_open(after, state.turn)):
        return "second_king"
    if after.captured != state.captured:
        return "capture"
    return "shift" if state.decision == "shift" else "block"
