"""Reduces a state to what one seat knows, which is all that a computer player is given."""

from collections.abc import Sequence
from typing import NamedTuple

from .engine.decisions import settle
from .model.draft import Draft
from .model.material import with_entry
from .model.options import Options
from .model.state import Cards, Counts, State, Task
from .model.supply import cards_except


class Observation(NamedTuple):
    """Holds what one seat knows: the public fields of a State, and the seat's own cards."""

    seat: int
    hand: Cards
    drawn: Cards
    opponent_hand_size: int
    # No action is legal unless the seat is the actor.
    legal: tuple[str, ...]
    options: Options
    board: str
    traitor: int
    traitor_owner: int
    traitor_value: int
    money: tuple[int, int]
    reserves: tuple[Counts, Counts]
    captured: tuple[Counts, Counts]
    discards: Cards
    turn: int
    turn_number: int
    moved: int
    traitor_moved: bool
    pending: tuple[Task, ...]
    winner: int | None

    @property
    def decision(self) -> str | None:
        return self.pending[-1].decision if self.pending else None

    @property
    def unseen(self) -> list[int]:
        """Lists the cards that are in the deck or in the opponent's hand, in ascending order."""
        return cards_except(self.options, self.hand, self.discards)


_PUBLIC_FIELDS = Observation._fields[Observation._fields.index("options") :]


def observe(state: State, seat: int) -> Observation:
    """Returns what the seat, WHITE or BLACK, may know of the state. The opponent's cards are left out."""
    return Observation(
        seat,
        state.hands[seat],
        state.drawn if state.turn == seat else (),
        len(state.hands[1 - seat]),
        state.legal if state.actor == seat else (),
        *(getattr(state, name) for name in _PUBLIC_FIELDS),
    )


def imagine(observation: Observation, opponent_hand: Sequence[int]) -> State:
    """Returns the state that fits the observation if the opponent holds `opponent_hand`.

    The last cards of that hand count as the most recently drawn. Raises ValueError unless the hand has
    `opponent_hand_size` cards, all from `observation.unseen`.
    """
    if len(opponent_hand) != observation.opponent_hand_size:
        raise ValueError(
            f"the opponent holds {observation.opponent_hand_size} cards, not {len(opponent_hand)}"
        )
    unseen = observation.unseen
    if any(opponent_hand.count(card) > unseen.count(card) for card in opponent_hand):
        raise ValueError(f"the opponent cannot hold {list(opponent_hand)}: too few of them are unseen")
    drawn = observation.drawn
    tasks_of_face_2 = sum(task.die == 2 for task in observation.pending)
    if observation.turn != observation.seat and tasks_of_face_2 in (1, 2):
        drawn = tuple(sorted(opponent_hand[tasks_of_face_2 - 3 :]))
    others = tuple(sorted(opponent_hand))
    hands = with_entry((others, others), observation.seat, observation.hand)
    public = {name: getattr(observation, name) for name in _PUBLIC_FIELDS}
    return settle(Draft(State(**public, hands=hands, drawn=drawn, legal=())))
