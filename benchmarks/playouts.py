"""Plays random games in the compiled rules."""

from typing import Annotated

import numpy as np

from app.computer.compiled.compiler import compiled
from app.computer.compiled.decisions import list_actions
from app.computer.compiled.play import chance_weight, play
from app.computer.compiled.position import CARD, NOBODY, Actions, Position
from app.computer.compiled.records import Record
from app.rules import EDITION
from app.rules.model.options import EDITIONS

_COPIES = EDITIONS[EDITION].copies_per_card


class Playout(Record):
    position: Annotated[Position, Position]
    actions: Annotated[Actions, Actions]
    steps: Annotated[int, "i8"]


@compiled
def seed(number: int) -> None:
    np.random.seed(number)


@compiled
def play_out(playout: Playout, start: Position, max_steps: int) -> int:
    """Plays up to `max_steps` random actions, and returns the winner or NOBODY."""
    playout.position = start
    position, actions = playout.position, playout.actions
    if position.winner == NOBODY:
        list_actions(position, actions)
    end = playout.steps + max_steps
    while position.winner == NOBODY and playout.steps < end:
        action = actions.codes[np.random.randint(actions.count)]
        is_draw = position.pending[position.pending_count - 1].decision == CARD
        # A card with fewer copies left is turned down more often.
        if not is_draw or np.random.randint(_COPIES) < chance_weight(position, action):
            play(position, action, actions)
            playout.steps += 1
    return int(position.winner)
