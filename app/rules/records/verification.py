"""Checks a record against the rules, its seed and its result."""

from collections.abc import Iterator
from typing import NamedTuple

from app.rules.engine.refusals import IllegalAction
from app.rules.fairness import commitment_of, seeded_chance
from app.rules.model.material import ACTOR_NAMES, CHANCE
from app.rules.model.state import State
from app.rules.steps import Step, replay

from .errors import Place, RecordError
from .record import KING_CAPTURED, UNSTATED, Record, Result


class Verdict(NamedTuple):
    """Sums up a record that holds. `proven` means that a committed seed gives every roll and draw."""

    proven: bool
    turns: int
    rolls: int
    draws: int
    result: Result

    @property
    def on_the_board(self) -> bool:
        """Says whether the board shows the result. Any other result is only the record's word."""
        return self.result.reason == KING_CAPTURED


def play_through(record: Record) -> Iterator[Step]:
    """Yields each action with the states around it. Raises RecordError at the first illegal action."""
    state, played = record.start, 0
    try:
        for step in replay(state, record.actions):
            yield step
            state, played = step.after, played + 1
    except IllegalAction as refusal:
        raise RecordError(refusal.reason, _place(record, played, state), **refusal.params) from None


def verify(record: Record, commitment: str | None = None) -> Verdict:
    """Checks the whole record, and raises RecordError for the first thing that does not hold.

    `commitment` is the one that a player noted before the game, in lower-case hex.
    """
    committed = _check_commitment(record, commitment)
    _, seed, entropy = record.fairness
    state = record.start
    first_turn = state.turn_number
    last = Place(turn=first_turn)
    rolls = draws = 0
    for index, (before, action, state) in enumerate(play_through(record)):  # noqa: B007
        last = _place(record, index, before)
        if before.actor != CHANCE:
            continue
        if seed and action != (expected := seeded_chance(before, seed, entropy, rolls + draws)):
            raise RecordError("wrong_chance", last, expected=expected, number=rolls + draws)
        rolls += before.decision == "die"
        draws += before.decision == "card"
    if record.flaw:
        raise RecordError("cut_off", last) if record.flaw.reason == "cut_off" else record.flaw
    turns = (last.turn or 0) - first_turn + 1 if record.actions else 0
    return Verdict(committed, turns, rolls, draws, _check_result(record, state, last))


def _place(record: Record, index: int, before: State) -> Place:
    line = record.lines[index] if record.lines else None
    return Place(line, before.turn_number, index, record.actions[index])


def _check_commitment(record: Record, noted: str | None) -> bool:
    """Returns whether there are both a seed and a commitment. Raises RecordError if they do not match."""
    stated, seed, _ = record.fairness
    if noted and stated and noted != stated:
        raise RecordError("other_commitment", found=stated)
    commitment = noted or stated
    if seed and commitment and commitment_of(seed) != commitment:
        raise RecordError("wrong_seed", found=commitment_of(seed))
    return bool(seed and commitment)


def _check_result(record: Record, state: State, last: Place) -> Result:
    stated = record.result
    if state.winner is not None:
        winner = ACTOR_NAMES[state.winner]
        if stated and (stated.winner != winner or stated.reason not in (KING_CAPTURED, UNSTATED)):
            raise RecordError("wrong_result", last, winner=winner)
        return Result(KING_CAPTURED, winner)
    if stated is None:
        raise RecordError("no_result", last)
    if stated.reason == KING_CAPTURED:
        raise RecordError("no_capture", last)
    if stated.reason == UNSTATED:
        raise RecordError("result_lacks_reason", last)
    # Nobody can resign between a roll and its face.
    if record.actions and state.actor == CHANCE:
        raise RecordError("cut_off", last)
    return stated
