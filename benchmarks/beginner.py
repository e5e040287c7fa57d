"""Defines an arena player that stands in for a beginner, who knows some chess and has read the rules."""

from random import Random

from app.computer.levels import with_any_hand
from app.rules import Observation, State, apply
from app.rules.model.notation import ACTIONS
from app.rules.threats import last_king_is_open

_WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 8, "K": 10, ".": 0}
# In this share of its moves, it checks what the opponent could capture in reply.
_LOOKS_AHEAD = 0.9
_PURCHASES = ("buy:Q", "buy:R", "buy:N", "buy:B", "save", "buy:P")
_GAMBLES = ("play:7", "play:6", "play:9", "play:1", "roll")


class Beginner:
    """Takes what is on offer, avoids most losses, fears the traitor, buys officers and mostly rolls."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, observation: Observation) -> str:
        state, seat, legal = with_any_hand(observation), observation.seat, observation.legal
        if state.decision in ("trade", "gamble"):
            is_scared = state.traitor_owner != seat and _traitor_distance(state, seat) < 3
            wanted = (*(("flip", "play:5") if is_scared else ()), *_PURCHASES, *_GAMBLES, "pass")
            return next(action for action in wanted if action in legal)
        looks_ahead = state.decision == "move" and self._random.random() < _LOOKS_AHEAD

        def appeal(action: str) -> float:
            after = apply(state, action)
            if after.winner is not None:
                return 1000
            gain = _lead(after, seat) - _lead(state, seat)
            score = (gain / 3 if "@" in action else gain) - (_best_capture(after, seat) if looks_ahead else 0)
            score += 0.3 * last_king_is_open(after, 1 - seat) - 100 * last_king_is_open(after, seat)
            hunted = 1 - after.traitor_owner
            score += (0.3 if hunted == seat else -0.3) * min(5, _traitor_distance(after, hunted))
            return score + 0.4 * self._random.random() - (action == "pass")

        return max(legal, key=appeal)


def _lead(state: State, seat: int) -> int:
    white = sum(_WORTH[it.upper()] * (1 if it.isupper() else -1) for it in state.board)
    return -white if seat else white


def _traitor_distance(state: State, color: int) -> float:
    (rank, file), (traitor_rank, traitor_file) = (
        divmod(state.board.index("Kk"[color]), 8),
        divmod(state.traitor, 8),
    )
    return abs(rank - traitor_rank - 0.5) + abs(file - traitor_file - 0.5)


def _best_capture(state: State, seat: int) -> int:
    while state.turn == seat:
        state = apply(state, "pass" if "pass" in state.legal else state.legal[0])
    actions = [ACTIONS[action] for action in state.legal]
    targets = [it.target for it in actions if it.verb in ("move", "traitor_capture")]
    return max((_WORTH[state.board[square].upper()] for square in targets), default=0)
