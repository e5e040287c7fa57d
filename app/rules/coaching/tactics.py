"""Looks one move ahead, for the captures that win material and the attacks that leave a king no way out."""

from typing import Final, NamedTuple

from app.rules.engine.decisions import TURN_STEPS, settle
from app.rules.engine.play import apply
from app.rules.model.draft import Draft
from app.rules.model.geometry import SQUARE_NAMES
from app.rules.model.material import EMPTY, with_entry
from app.rules.model.notation import ACTIONS
from app.rules.model.state import State
from app.rules.rescues import rescues_of
from app.rules.threats import last_king_is_open

# House rules change what a piece costs, but not what it can do.
WORTH: Final = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 8, "K": 8}


class Capture(NamedTuple):
    action: str
    piece: str
    square: str
    # The capturing piece cannot be captured in return.
    is_free: bool
    # This is the piece's worth, less that of the capturing piece if it can be captured in return.
    gain: int


def with_move(state: State, color: int) -> State:
    """Returns the same position at the beginning of this player's turn."""
    fresh = state._replace(turn=color, moved=0, traitor_moved=False, drawn=(), pending=TURN_STEPS[color])
    return settle(Draft(fresh))


def capture_by(state: State, action: str) -> Capture | None:
    """Describes the action if it captures a piece, and neither ends the game nor lays its own king open."""
    parts, color = ACTIONS[action], state.turn
    if parts.verb not in ("move", "traitor_capture") or state.board[parts.target] == EMPTY:
        return None
    after = apply(state, action)
    if after.winner is not None or last_king_is_open(after, color):
        return None
    piece, square = state.board[parts.target].upper(), SQUARE_NAMES[parts.target]
    replies = with_move(after, 1 - color).legal if parts.verb == "move" else ()
    is_free = not any(
        ACTIONS[reply].target == parts.target and ACTIONS[reply].verb != "traitor_step" for reply in replies
    )
    lost = 0 if is_free else WORTH[state.board[parts.origin].upper()]
    return Capture(action, piece, square, is_free, WORTH[piece] - lost)


def winning_captures(state: State, color: int) -> list[Capture]:
    """Lists the captures that would win material if the player were to move, the best first."""
    state = with_move(state, color)
    captures = (capture_by(state, action) for action in state.legal)
    return sorted((each for each in captures if each and each.gain > 0), key=lambda each: -each.gain)


def is_trapped(state: State, color: int) -> bool:
    """Checks whether the player's last king is attacked, and neither a move nor a flip would save it."""
    if not last_king_is_open(state, color):
        return False
    without_cards = state._replace(hands=with_entry(state.hands, color, ()))
    return not rescues_of(with_move(without_cards, color), color)["answers"]


def trapping_move(state: State) -> str | None:
    """Finds a move by which the actor traps the other's last king, and keeps their own safe."""
    color = state.turn
    for action in state.legal:
        after = apply(state, action)
        is_settled = after.winner is None and after.decision != "promote"
        if is_settled and not last_king_is_open(after, color) and is_trapped(after, 1 - color):
            return action
    return None
