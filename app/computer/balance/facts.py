"""What one game of the arena contributes to the report."""

from collections import Counter, defaultdict
from typing import NamedTuple

from app.computer.arena.matches import Outcome
from app.computer.engine.evaluation import chance_of, tuned
from app.computer.engine.search import Search
from app.computer.engine.turns import Turn
from app.rules import BLACK, WHITE, Options, State, apply, new_game, replay
from app.rules.unstable import ACTIONS, supply

# A drawn card is judged by where the game stands this many turns later.
HORIZON = 10
# The choices of a turn are compared in one turn of so many; odd, so that both colours take part.
_SAMPLED_TURNS = 3
_OPEN = (0.2, 0.8)


class Facts(NamedTuple):
    winner: int | None
    turns: int
    # By action, such as `buy:N`, `save`, `play:7` or `card:7`; and `trade` for the turns with a purchase.
    counts: Counter[str]
    # What took the last king: a piece's letter, or T for the traitor.
    captor: str | None
    # Whether the game ended with no knight, bishop, rook or queen in either supply.
    sold_out: bool
    # Changes in the winning chance, by `save`, `roll`, `draw`, `play:N`, `chose play:N` and `card:N`.
    gains: dict[str, list[float]]


def facts_of(options: Options, outcome: Outcome) -> Facts:
    steps = list(replay(new_game(options), outcome.actions))
    search = Search(tuned(options))
    # White's chance as each turn begins.
    chances = {
        before.turn_number: _chance(search, before._replace(turn=1 - before.turn), WHITE)
        for before, _, _ in steps
        if before.decision == "move"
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
                gains[f"chose {action}"].append(_gain(search, before, action))
            for choice in before.legal if number % _SAMPLED_TURNS == 0 else ():
                if choice.startswith(("save", "roll", "draw", "play:")):
                    gains[choice].append(_gain(search, before, choice))
    sold_out = not any(supply(steps[-1][2], color, kind) for color in (WHITE, BLACK) for kind in "NBRQ")
    return Facts(outcome.winner, outcome.turns, counts, _captor(*steps[-1]), sold_out, dict(gains))


def _chance(search: Search, state: State, player: int) -> float:
    """As if the turn ended now."""
    return chance_of(Turn(search, state, player, None, 1).score(state))


def _gain(search: Search, state: State, choice: str) -> float:
    """Over passing. A played card is counted without what it was worth in the hand."""
    turn, after = Turn(search, state, state.turn, None, 1), apply(state, choice)
    reached = chance_of(turn.score(after)) if choice == "save" else turn.chance(after)
    if choice.startswith("play:"):
        hands = list(state.hands)
        hands[state.turn] = after.hands[state.turn]
        state = state._replace(hands=(hands[0], hands[1]))
    return reached - chance_of(turn.score(state))


def _captor(before: State, action: str, after: State) -> str | None:
    if after.winner is None:
        return None
    return "T" if action.startswith("Tx") else before.board[ACTIONS[action].origin].upper()
