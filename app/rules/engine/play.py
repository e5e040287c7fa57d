"""Starts a game, and carries out one action."""

from collections.abc import Callable
from typing import Final

from app.rules.model.draft import Draft, with_added, with_card
from app.rules.model.geometry import LAST_RANK, POINTS
from app.rules.model.material import BLACK, EMPTY, MAJORS, MAX_HAND, WHITE, letter_of, owner_of, with_entry
from app.rules.model.notation import ACTIONS, Action
from app.rules.model.options import NO_HOUSE_RULES, Options
from app.rules.model.state import State, Task
from app.rules.model.supply import deck, deck_size, supply

from .decisions import TURN_STEPS, settle
from .effects import start_card_effect, start_die_effect
from .moves import is_last_king, promotion_square
from .refusals import explain


def new_game(options: Options = NO_HOUSE_RULES) -> State:
    """Returns the starting state. Chance acts first, and draws one card for each player."""
    one_pawn, nothing = (1, 0, 0, 0, 0, 0), (0,) * 6
    set_up = State(
        options=options,
        board=f"....K...{EMPTY * 48}....k...",
        traitor=POINTS[options.traitor_start],
        traitor_owner=BLACK,
        traitor_value=1,
        money=(options.white_money, options.black_money),
        reserves=(one_pawn, one_pawn),
        captured=(nothing, nothing),
        hands=((), ()),
        discards=(),
        turn=WHITE,
        turn_number=1,
        moved=0,
        traitor_moved=False,
        drawn=(),
        pending=(*TURN_STEPS[WHITE], Task("card", BLACK), Task("card", WHITE)),
        winner=None,
        legal=(),
    )
    return settle(Draft(set_up))


def apply(state: State, action: str) -> State:
    """Returns the state after the action. Raises IllegalAction if the action is not in `state.legal`."""
    if action not in state.legal:
        raise explain(state, action)
    draft = Draft(state)
    parts = ACTIONS[action]
    _VERBS[parts.verb](draft, draft.pending.pop(), parts)
    return settle(draft)


def chance_outcomes(state: State) -> list[str]:
    """Lists the actions that chance may take now, or [] if chance is not the actor.

    All entries are equally likely, so a card is listed once for each copy in the deck.
    """
    if state.decision == "card":
        return [f"card:{card}" for card in deck(state)]
    return list(state.legal) if state.decision == "die" else []


def _ask_next_part(draft: Draft, task: Task, *, fewer_choices: bool = False) -> None:
    if task.left > 1:
        draft.pending.append(Task(task.decision, task.player, task.card, 0, task.left - 1, fewer_choices))


def _capture(draft: Draft, square: int) -> None:
    victim = draft.board[square]
    if is_last_king(draft.board, square):
        draft.winner = 1 - owner_of(victim)
    draft.captured = with_added(draft.captured, owner_of(victim), victim.upper(), 1)


def _move(draft: Draft, task: Task, action: Action) -> None:
    piece = draft.board[action.origin]
    if draft.board[action.target] != EMPTY:
        _capture(draft, action.target)
    draft.put(action.origin, EMPTY)
    draft.put(action.target, piece)
    draft.moved = draft.moved & ~(1 << action.origin) | 1 << action.target
    _ask_next_part(draft, task)
    if piece in "Pp" and action.target in LAST_RANK[owner_of(piece)]:
        chooser = task.player if draft.options.shifter_promotes else owner_of(piece)
        draft.pending.append(Task("promote", chooser, task.card, task.die))


def _drop(draft: Draft, task: Task, action: Action) -> None:
    draft.add_to_reserve(task.player, action.piece, -1)
    draft.put(action.target, letter_of(task.player, action.piece))
    if draft.options.drop_counts_as_move:
        draft.moved |= 1 << action.target
    _ask_next_part(draft, task, fewer_choices=action.piece in MAJORS)


def _traitor_step(draft: Draft, _: Task, action: Action) -> None:
    draft.traitor = action.target
    draft.traitor_moved = True


def _traitor_capture(draft: Draft, _: Task, action: Action) -> None:
    _capture(draft, action.target)
    draft.put(action.target, EMPTY)
    draft.traitor_moved = True


def _promote(draft: Draft, _: Task, action: Action) -> None:
    square = promotion_square(draft.board)
    owner = owner_of(draft.board[square])
    if not supply(draft, owner, action.piece):
        draft.add_to_reserve(owner, action.piece, -1)
    draft.put(square, letter_of(owner, action.piece))


def _withdraw(draft: Draft, task: Task, action: Action) -> None:
    draft.add_to_reserve(task.player, draft.board[action.origin].upper(), 1)
    draft.put(action.origin, EMPTY)


def _pay(draft: Draft, task: Task, price: int) -> None:
    draft.add_money(task.player, -price)
    draft.pending.append(Task("trade", task.player, fewer_choices=True))


def _buy(draft: Draft, task: Task, action: Action) -> None:
    _pay(draft, task, getattr(draft.options.prices, action.piece))
    draft.add_to_reserve(task.player, action.piece, 1)


def _flip(draft: Draft, task: Task, _: Action) -> None:
    if draft.options.flip_instead_of_buying:
        draft.add_money(task.player, -draft.traitor_value)
    else:
        _pay(draft, task, draft.traitor_value)
    draft.take_over(task.player)


def _take(draft: Draft, task: Task, action: Action) -> None:
    count = min(3, supply(draft, task.player, "P")) if action.piece == "P" else 1
    draft.add_to_reserve(task.player, action.piece, count)


def _draw(draft: Draft, task: Task, _: Action) -> None:
    if len(draft.hands[task.player]) == MAX_HAND:
        draft.pending.append(Task("discard", task.player, task.card, task.die))
    draft.pending.append(Task("card", task.player, task.card, task.die))


def _card(draft: Draft, task: Task, action: Action) -> None:
    draft.hands = with_entry(draft.hands, task.player, with_card(draft.hands[task.player], action.number))
    if task.die == 2:
        draft.drawn = with_card(draft.drawn, action.number)
    if not deck_size(draft):
        draft.discards = ()


def _play(draft: Draft, task: Task, action: Action) -> None:
    draft.discard(task.player, action.number)
    start_card_effect(draft, task.player, action.number)


def _discard(draft: Draft, task: Task, action: Action) -> None:
    draft.discard(task.player, action.number)
    draft.drawn = ()


_VERBS: Final[dict[str, Callable[[Draft, Task, Action], None]]] = {
    "move": _move,
    "drop": _drop,
    "traitor_step": _traitor_step,
    "traitor_capture": _traitor_capture,
    "promote": _promote,
    "withdraw": _withdraw,
    "buy": _buy,
    "flip": _flip,
    "take": _take,
    "draw": _draw,
    "card": _card,
    "play": _play,
    "discard": _discard,
    "save": lambda draft, task, _: draft.add_money(task.player, draft.options.saving),
    "roll": lambda draft, task, _: draft.pending.append(Task("die", task.player)),
    "die": lambda draft, task, action: start_die_effect(draft, task, action.number),
    "pass": lambda _draft, _task, _action: None,
}
