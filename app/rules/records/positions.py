"""Finds the position at the beginning of one of a record's turns, to play on from."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from app.rules.engine.play import apply
from app.rules.model.material import ACTOR_NAMES, CHANCE
from app.rules.model.notation import ACTIONS
from app.rules.model.supply import deck
from app.rules.positions.json_form import to_position
from app.rules.steps import Step

from .errors import RecordError
from .record import Record
from .verification import play_through


class _Draw(NamedTuple):
    action_index: int
    player: int
    card: int


def position_at(
    record: Record, turn: int, sample: Callable[[list[int], int], list[int]]
) -> tuple[dict[str, Any], int]:
    """Returns the position, and how many cards of its hands were dealt because the record never shows them.

    `sample` deals those cards, as `random.sample` would. Raises RecordError if no such turn begins as far as
    the record is legal.
    """
    steps: list[Step] = []
    with suppress(RecordError):
        for step in play_through(record):
            steps.append(step)
    states = [record.start, *(step.after for step in steps)]
    if record.lines and not record.flaw and len(steps) == len(record.actions):
        # What the last line of a typed record leaves out was passed, as in every other line.
        while states[-1].turn_number == turn - 1 and "pass" in states[-1].legal:
            states.append(apply(states[-1], "pass"))
    found = (at for at, it in enumerate(states) if it.turn_number == turn and it.actor not in (CHANCE, None))
    if (played := next(found, None)) is None:
        raise RecordError("no_such_turn", number=turn)
    never_shown = _never_shown(record, steps)
    held = [draw for draw in never_shown if draw.action_index < played]
    unseen = Counter([*deck(states[played]), *(draw.card for draw in held)])
    # A card that the record shows to come out of this deck later was in no hand.
    hidden = {draw.action_index for draw in never_shown}
    for index, (before, action, after) in enumerate(steps[played:], played):
        if before.decision == "card" and index not in hidden:
            unseen[ACTIONS[action].number] -= 1
        if before.discards and not after.discards:
            break
    position = to_position(states[played])
    dealt = sample(sorted(unseen.elements()), len(held))
    for draw, card in zip(held, dealt, strict=True):
        hand = position[ACTOR_NAMES[draw.player]]["hand"]
        hand[hand.index(draw.card)] = card
        hand.sort()
    return position, len(held)


def _never_shown(record: Record, steps: list[Step]) -> list[_Draw]:
    """Returns the draws that were not written down, and whose card was neither played nor discarded."""
    hidden: list[_Draw] = []
    for index, (before, action, after) in enumerate(steps):
        player, parts = before.pending[-1].player, ACTIONS[action]
        if index in record.unseen:
            hidden.append(_Draw(index, player, parts.number))
        elif parts.verb in ("play", "discard"):
            alike = [draw for draw in hidden if (draw.player, draw.card) == (player, parts.number)]
            # While the hand holds a known card of that value, the card shown may have been the known one.
            if len(alike) > after.hands[player].count(parts.number):
                hidden.remove(alike[0])
    return hidden
