"""Plays a quick game of level 4 against itself. The search for each action also says what was at stake."""

import hashlib
from collections.abc import Iterator
from random import Random
from typing import Final

from app.computer.judge import chances_after
from app.rules import CHANCE, State, apply, new_game, observe, position_text, seeded_chance, to_position
from app.study.puzzles.puzzle import Question

_EFFORT_FOR_A_MOVE: Final = 0.05
_EFFORT_OTHERWISE: Final = 0.04
_MAX_TURNS: Final = 70
# Below this winning chance a player gives up, since a decided game has no puzzles.
_HOPELESS: Final = 0.12
# Puzzles come from slips, full hands and money. So this share of moves is any that loses less than _SLIP,
# and half of the time a player saves or draws if that loses less than _HABIT.
_SHARE_OF_SLIPS: Final = 0.15
_SLIP: Final = 0.25
_HABIT: Final = 0.05


def questions_of_game(seed: int, number: int) -> Iterator[tuple[Question, State, dict[str, float]]]:
    """Yields the beginning of each step from turn 3 on, with the winning chance after each of its actions."""
    name = f"puzzles:{seed}:{number}"
    random, dice_seed = Random(name), hashlib.sha256(name.encode()).hexdigest()
    state, actions, chance_count = new_game(), list[str](), 0
    # This holds each turn's first state, and how many actions came before it.
    beginnings: dict[int, tuple[State, int]] = {}
    while state.actor is not None and state.turn_number <= _MAX_TURNS:
        beginnings.setdefault(state.turn_number, (state, len(actions)))
        if state.actor == CHANCE:
            action = seeded_chance(state, dice_seed, ("", ""), chance_count)
            chance_count += 1
        else:
            is_move = state.decision == "move"
            effort = _EFFORT_FOR_A_MOVE if is_move else _EFFORT_OTHERWISE
            chances = chances_after(observe(state, state.actor), effort)
            if is_move and max(chances.values()) < _HOPELESS:
                return
            if state.turn_number > 2 and (is_move or state.decision == "gamble" or "save" in state.legal):
                start, count = beginnings[state.turn_number - 1]
                yield Question(position_text(to_position(start)), tuple(actions[count:])), state, chances
            action = _varied_choice(chances, random, is_move=is_move)
        actions.append(action)
        state = apply(state, action)


def _varied_choice(chances: dict[str, float], random: Random, *, is_move: bool) -> str:
    best = max(chances, key=chances.__getitem__)
    if is_move and random.random() < _SHARE_OF_SLIPS:
        return random.choice([action for action in chances if chances[action] > chances[best] - _SLIP])
    for habit in ("save", "draw"):
        if habit in chances and chances[habit] > chances[best] - _HABIT and random.random() < 0.5:
            return habit
    return best
