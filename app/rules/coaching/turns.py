"""Plays a line to the end of its turn, so that two lines can be compared by what they leave behind."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

from app.rules.engine.play import apply
from app.rules.model.material import KINDS
from app.rules.model.notation import ACTIONS
from app.rules.model.state import State
from app.rules.steps import Step, replay

from .tactics import WORTH, Capture, capture_by, winning_captures

# The first of these that is legal goes on with a line. A roll of 3 changes nothing on the board.
_QUIET: Final = ("die:3", "save", "roll", "pass")


class Turn:
    """Holds a player's line, and quiet actions after it until the turn is over."""

    def __init__(self, start: State, line: Sequence[str]) -> None:
        self.start, self.color, self.line = start, start.turn, tuple(line)
        self.steps = list(replay(start, line))
        state = self.steps[-1].after if line else start
        while state.turn_number == start.turn_number and state.winner is None:
            action = next((each for each in _QUIET if each in state.legal), state.legal[0])
            self.steps.append(Step(state, action, apply(state, action)))
            state = self.steps[-1].after
        self.end = state

    @property
    def actions(self) -> list[str]:
        return [step.action for step in self.steps]

    @property
    def is_certain(self) -> bool:
        """Says that the opponent has no choice in this turn that changes the board."""
        asked = (step.before for step in self.steps if step.before.actor == 1 - self.color)
        return all(each.decision == "discard" or len(each.legal) == 1 for each in asked)

    def chosen(self, *verbs: str) -> list[Step]:
        """Returns the steps of the line itself that have one of these verbs."""
        return [step for step in self.steps[: len(self.line)] if ACTIONS[step.action].verb in verbs]

    @cached_property
    def capture(self) -> Capture | None:
        """Returns the capture that the line makes. Only a turn's move can make one."""
        first = self.steps[0]
        return capture_by(first.before, first.action) if first.before.decision == "move" else None

    @property
    def taken(self) -> int:
        """Returns the worth of the pieces that the line captures."""
        before, after = (each.captured[1 - self.color] for each in (self.start, self.end))
        return sum(WORTH[kind] * (now - then) for kind, then, now in zip(KINDS, before, after, strict=True))

    @cached_property
    def risks(self) -> list[Capture]:
        return winning_captures(self.end, 1 - self.color)

    @cached_property
    def threats(self) -> list[Capture]:
        return winning_captures(self.end, self.color)

    def dropped(self) -> list[str]:
        """Returns the kinds of piece that the line drops, the most valuable first."""
        return sorted((ACTIONS[step.action].piece for step in self.chosen("drop")), key=WORTH.__getitem__)[
            ::-1
        ]
