"""Chooses each level's actions from an Observation alone. Levels 1 to 3 imagine the cards they cannot see."""

import math
import time
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import Final

from app.rules import BLACK, KINDS, WHITE, Observation, State, apply, imagine
from app.rules.model.supply import supply

from .compiled.loading import engine, has_numba
from .engine.evaluation import MAX_SCORE, WON, Evaluation, score_of, tuned
from .engine.position import PASS, PROMOTION, played, played_action, position_of
from .engine.search import OutOfNodes, Search
from .engine.trades import Plan
from .engine.turns import ON_THE_BOARD, Turn, carried_out, estimated_chance, scored_actions

LEVELS: Final = (1, 2, 3, 4)
# Level 3 may evaluate this many positions for its `move` step, and a third as many for another decision.
# Level 4 evaluates several positions for each of these, as its own cost much less.
NODES: Final = 5000

# This much noise varies the play between equal choices.
_TIE_BREAK_NOISE: Final = 0.01
# Level 1 has noise on its scores. In a share of its moves it ignores the reply, and in a smaller share even
# an attack on its king. What it expects to gain by such a move is capped.
_BEGINNER_NOISE: Final = 0.1
_IGNORES_REPLY: Final = 0.25
_IGNORES_KING: Final = 0.04
_MAX_GAIN_WITHOUT_REPLY: Final = 0.4
# Level 3 keeps this many moves at each depth, and tries this many of the opponent's possible hands.
_CANDIDATES: Final = (14, 7, 4, 3, 2)
_SAMPLED_HANDS: Final = 3

NEEDS_NUMBA: Final = "level 4 needs Numba, which is not installed here"


def available_levels() -> tuple[int, ...]:
    return LEVELS if has_numba() else LEVELS[:3]


def choose(
    observation: Observation,
    level: int = 3,
    random: Random | None = None,
    *,
    nodes: int = NODES,
    seconds: float = math.inf,
    evaluation: Evaluation | None = None,
) -> str:
    """Returns the action from `observation.legal` that the level chooses.

    Levels 3 and 4 stop looking deeper after `nodes` positions or `seconds`, whichever comes first. Without a
    time limit, the same observation, `random` and `nodes` give the same action. `evaluation` replaces the
    tuned evaluation of levels 1 to 3.

    Raises ValueError if the level is unknown, if it is 4 and Numba is missing, or if the seat is not to act.
    """
    if level not in LEVELS:
        raise ValueError(f"the levels are 1, 2, 3 and 4, not {level!r}")
    if level not in available_levels():
        raise ValueError(NEEDS_NUMBA)
    if not observation.legal:
        raise ValueError("this seat has nothing to decide")
    if len(observation.legal) == 1:
        return observation.legal[0]
    random = random or Random()
    if level == 4:
        chooser = engine(for_endings=True) if is_ending(observation) else engine()
        return chooser.best_action(observation, random, nodes, seconds)
    deadline = time.monotonic() + seconds
    search = Search(evaluation or tuned(observation.options))
    state = _imagined(observation, random)
    if level == 1:
        return _as_a_beginner(search, state, random)
    if state.decision != "move":
        return _within_the_turn(search, state, nodes // 3 if level == 3 else 0, deadline)
    moves = _with_noise(scored_actions(search, state), _TIE_BREAK_NOISE, random)
    if moves[0][0] > WON - 1:
        return moves[0][1]
    safe = [move for score, move in moves if score > 1 - WON]
    if not safe:
        return _move_when_mated(search, state)
    if level == 2 or len(safe) == 1:
        return safe[0]
    search.allow(nodes, deadline)
    return _searched_move(
        search, state, safe, [_imagined(observation, random) for _ in range(_SAMPLED_HANDS)]
    )


def is_ending(observation: Observation) -> bool:
    """Checks whether nothing but pawns is left to buy."""
    state = _imagined(observation, Random(0))
    return not any(supply(state, color, kind) for color in (WHITE, BLACK) for kind in KINDS if kind != "P")


def winning_chance(observation: Observation) -> float:
    """Estimates the seat's chance to win, from 0 to 1, at any moment of a running game."""
    return estimated_chance(_imagined(observation, Random(0)), observation.seat)


def _imagined(observation: Observation, random: Random) -> State:
    return imagine(observation, random.sample(observation.unseen, observation.opponent_hand_size))


def _with_noise(scored: list[tuple[float, str]], by: float, random: Random) -> list[tuple[float, str]]:
    return sorted(
        ((score + by * (2 * random.random() - 1), action) for score, action in scored), reverse=True
    )


def _as_a_beginner(search: Search, state: State, random: Random) -> str:
    if state.decision in ON_THE_BOARD:
        scored = scored_actions(search, state)
        attention = random.random()
        if attention < _IGNORES_REPLY and scored[0][0] < WON:
            seen = [action for score, action in scored if score > -WON or attention < _IGNORES_KING]
            scored = _scored_without_reply(search, state, seen) or scored
    else:
        turn = Turn(search, state, state.pending[-1].player, depth=None, width=1)
        ends = [(carried_out(state, plan), plan[0]) for plan in turn.plans(state)]
        scored = [
            (score_of(turn.chance(end)) if state.decision == "gamble" else turn.score(end), action)
            for end, action in ends
        ]
    return _with_noise(scored, _BEGINNER_NOISE, random)[0][1]


def _scored_without_reply(search: Search, state: State, actions: list[str]) -> list[tuple[float, str]]:
    """Scores each action as if the opponent passed. The score is capped, or every check would be a win."""
    position = position_of(state, state.turn)
    most = min(MAX_SCORE, search.static_score(position)) + _MAX_GAIN_WITHOUT_REPLY
    ends = [(played(played_action(position, action), PASS), action) for action in actions]
    return [(min(most, search.static_score(end)), action) for end, action in ends]


def _within_the_turn(search: Search, state: State, nodes: int, deadline: float) -> str:
    """Makes any decision but `move`, and looks deeper for as long as the nodes last."""
    player = state.pending[-1].player
    turn = Turn(search, state, player, depth=None, width=1)
    plans = turn.plans(state)
    if state.decision == "trade" and not nodes:
        return plans[0][0]
    if state.decision in ON_THE_BOARD:
        plans = plans[: 8 if nodes else 2]
        if "pass" in state.legal and ("pass",) not in plans:
            plans.append(("pass",))
    plans = _ranked(turn, state, plans)
    if nodes and len(plans) > 1:
        search.allow(nodes, deadline)
        turn.width = 2 if state.decision == "gamble" else 1
        depths = (0,) if state.decision == "trade" else (0, 1, 2, 3)
        with suppress(OutOfNodes):
            for turn.depth, kept in zip(depths, (8, 6, 3, 2), strict=False):
                plans = _ranked(turn, state, plans[:kept])
    return plans[0][0]


def _ranked(turn: Turn, state: State, plans: list[Plan]) -> list[Plan]:
    if len(plans) == 1:
        return plans
    return sorted(plans, key=lambda plan: turn.chance(carried_out(state, plan)), reverse=True)


def _move_when_mated(search: Search, state: State) -> str:
    """Picks the move after which a flip, a card or the die most likely saves the mated king."""
    turn = Turn(search, state, state.turn, depth=None, width=1)
    return _ranked(turn, state, [(action,) for action in state.legal])[0][0]


def _searched_move(search: Search, state: State, moves: list[str], samples: list[State]) -> str:
    """Picks the best move by its searched score, plus what both players' trades and gambles add."""
    position = position_of(state, state.turn)
    turn = Turn(search, state, state.turn, depth=0, width=1)
    extras: dict[str, float] = {}
    with suppress(OutOfNodes):
        for depth, kept in enumerate(_CANDIDATES, start=1):
            moves = moves[:kept]
            if depth == 2:
                extras = {move: _gain_of_the_rest(turn, state, move) for move in moves}
            if depth == 3:
                extras = {move: extras[move] - _gain_of_the_opponent(search, samples, move) for move in moves}
            scores: dict[str, float] = {}
            for move in moves:
                extra = extras.get(move, 0)
                # A move that falls this far behind the best needs no exact score.
                floor = max(scores.values(), default=-WON) - 0.3 / depth
                scores[move] = extra - search.score(played_action(position, move), depth, -WON, extra - floor)
                moves = sorted(scores, key=scores.__getitem__, reverse=True) + moves[len(scores) :]
    return moves[0]


def _moved(state: State, move: str) -> State:
    """Plays the move, and promotes a pawn to the piece that the search assumes."""
    promotion = KINDS[position_of(state, state.turn).us[PROMOTION]]
    state = apply(state, move)
    return apply(state, f"promote:{promotion}") if state.decision == "promote" else state


def _gain_of_the_rest(turn: Turn, state: State, move: str) -> float:
    moved = _moved(state, move)
    return score_of(turn.chance(moved)) - turn.score(moved, turn.depth)


def _gain_of_the_opponent(search: Search, samples: list[State], move: str) -> float:
    """Returns what the opponent's next trade and gamble gain, averaged over the hands that they may hold."""
    gains = []
    turn = None
    for sample in samples:
        state = _moved(sample, move)
        while state.turn == sample.turn:
            state = apply(state, "pass")
        turn = turn or Turn(search, state, state.turn, depth=None, width=1)
        score, reply = scored_actions(search, state)[0] if state.decision == "move" else (WON, "")
        gains.append(_gain_of_the_rest(turn, state, reply) if abs(score) < WON else 0)
    return fmean(gains)
