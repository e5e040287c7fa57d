"""Extracts from one game the facts that the report needs."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from app.computer.arena.matches import Outcome
from app.computer.judge import chances_after
from app.rules import BLACK, WHITE, Options, State, new_game, observe, replay
from app.rules.model.material import with_entry
from app.rules.model.notation import ACTIONS
from app.rules.model.supply import supply

from .outcomes import outcomes_of

# A drawn card is judged by where the game stands this many turns later.
HORIZON = 10
# Choices are compared once in this many turns. The number is odd, so that both colours take part.
_SAMPLED_TURNS = 3
_OPEN = (0.2, 0.8)


class Facts(NamedTuple):
    winner: int | None
    turns: int
    # Counts each action, such as `buy:N` or `card:7`. The key `trade` counts the turns with a purchase.
    counts: Counter[str]
    # The captor of the last king is a piece's letter, or T for the traitor.
    captor: str | None
    # The game ended with no knight, bishop, rook or queen in either supply.
    sold_out: bool
    # Lists the changes in winning chance under `save`, `roll`, `draw`, `play:N`, `chose play:N` and `card:N`.
    gains: dict[str, list[float]]
    outcomes: Counter[str]


def facts_of(options: Options, outcome: Outcome) -> Facts:
    steps = list(replay(new_game(options), outcome.actions))
    # This is White's chance as each turn begins.
    chances = {
        before.turn_number: _white_chance(before) for before, _, _ in steps if before.decision == "move"
    }
    last = chances[max(chances)] if outcome.winner is None else float(outcome.winner == WHITE)
    counts = Counter(outcome.actions)
    gains = defaultdict(list)
    for before, action, _ in steps:
        number, player = before.turn_number, before.pending[-1].player
        counts["trade"] += "save" in before.legal and action not in ("save", "pass")
        if not _OPEN[0] < chances.get(number, 0) < _OPEN[1]:
            continue
        if before.decision == "card":
            change = chances.get(number + HORIZON, last) - chances[number]
            gains[action].append(change if player == WHITE else -change)
        elif before.decision in ("trade", "gamble"):
            if action.startswith("play:"):
                gains[f"chose {action}"].append(_gain(before, action))
            for choice in before.legal if number % _SAMPLED_TURNS == 0 else ():
                if choice.startswith(("save", "roll", "draw", "play:")):
                    gains[choice].append(_gain(before, choice))
    sold_out = not any(supply(steps[-1][2], color, kind) for color in (WHITE, BLACK) for kind in "NBRQ")
    played = ((before.pending[-1].player, action) for before, action, _ in steps)
    outcomes = Counter[str]() if outcome.winner is None else outcomes_of(played, outcome.winner)
    return Facts(outcome.winner, outcome.turns, counts, _captor(*steps[-1]), sold_out, dict(gains), outcomes)


@lru_cache(maxsize=8)
def _chances(state: State) -> dict[str, float]:
    return chances_after(observe(state, state.turn), effort=0)


def _white_chance(state: State) -> float:
    chance = max(_chances(state).values())
    return chance if state.turn == WHITE else 1 - chance


def _gain(state: State, choice: str) -> float:
    """Returns a choice's gain over passing. What a played card was worth in the hand is not deducted."""
    passing = state
    if choice.startswith("play:"):
        hand = list(state.hands[state.turn])
        hand.remove(ACTIONS[choice].number)
        hands = with_entry(state.hands, state.turn, tuple(hand))
        passing = state._replace(hands=hands, legal=("pass",))
    return _chances(state)[choice] - _chances(passing)["pass"]


def _captor(before: State, action: str, after: State) -> str | None:
    if after.winner is None:
        return None
    return "T" if action.startswith("Tx") else before.board[ACTIONS[action].origin].upper()
