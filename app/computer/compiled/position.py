"""Converts a State into the record that compiled code uses, with its tasks and actions as numbers."""

from collections.abc import Sequence
from typing import Annotated, Any

from app.rules import BLACK, KINDS, WHITE, Observation, State, imagine
from app.rules.model.material import CARDS
from app.rules.model.notation import ACTIONS
from app.rules.model.supply import cards_except, supply

from .jit import compilable
from .records import Array, Record

# Stands for a card of a hidden hand.
UNKNOWN = 0
NOBODY = -1
CARD_SLOTS = CARDS.stop
# Even a board of queens offers fewer actions.
MAX_ACTIONS = 1024
# A reserve is cut to this size, which cannot overflow. No search can tell it from a larger one.
_MAX_RESERVE = 10_000
_MAX_PENDING = 6

DECISIONS = (
    *("move", "trade", "gamble", "extra_move", "knight_move", "pawn_move", "drop", "withdraw", "shift"),
    *("take", "promote", "discard", "bonus_card", "die", "card"),
)
MOVE, TRADE, GAMBLE, EXTRA_MOVE, KNIGHT_MOVE, PAWN_MOVE, DROP, WITHDRAW, SHIFT = range(9)
TAKE, PROMOTE, DISCARD, BONUS_CARD, DIE, CARD = range(9, len(DECISIONS))

_VERBS = (
    *("move", "drop", "traitor_step", "traitor_capture", "promote", "withdraw", "buy", "flip", "take"),
    *("draw", "card", "play", "discard", "save", "roll", "die", "pass"),
)
DO_MOVE, DO_DROP, DO_STEP, DO_CAPTURE, DO_PROMOTE, DO_WITHDRAW, DO_BUY, DO_FLIP, DO_TAKE = range(9)
DO_DRAW, DO_CARD, DO_PLAY, DO_DISCARD, DO_SAVE, DO_ROLL, DO_DIE, DO_PASS = range(9, len(_VERBS))


class Task(Record):
    decision: Annotated[int, "i1"]
    player: Annotated[int, "i1"]
    card: Annotated[int, "i1"]
    die: Annotated[int, "i1"]
    left: Annotated[int, "i1"]
    fewer_choices: Annotated[bool, "?"]


class Position(Record):
    colors: Annotated[Array, "i8", 2]
    kinds: Annotated[Array, "i8", 6]
    moved: Annotated[int, "i8"]
    turn_number: Annotated[int, "i4"]
    reserves: Annotated[Array, "i2", 2, 6]
    # One bit is set for each card value that die face 2 has drawn.
    drawn: Annotated[int, "i2"]
    # Under `unlimited_supply` the supply stays full.
    supply: Annotated[Array, "i1", 2, 6]
    money: Annotated[Array, "i1", 2]
    # These three count the cards of each value. `unseen` is the deck plus the UNKNOWN cards in hand.
    hands: Annotated[Array, "i1", 2, CARD_SLOTS]
    unseen: Annotated[Array, "i1", CARD_SLOTS]
    discards: Annotated[Array, "i1", CARD_SLOTS]
    # This player's cards are UNKNOWN. The value is NOBODY if both hands are open.
    hidden: Annotated[int, "i1"]
    traitor: Annotated[int, "i1"]
    traitor_owner: Annotated[int, "i1"]
    traitor_value: Annotated[int, "i1"]
    traitor_moved: Annotated[bool, "?"]
    turn: Annotated[int, "i1"]
    winner: Annotated[int, "i1"]
    pending: Annotated[Array, Task, _MAX_PENDING]
    pending_count: Annotated[int, "i1"]
    prices: Annotated[Array, "i1", 6]
    saving: Annotated[int, "i1"]
    unlimited_supply: Annotated[bool, "?"]
    drop_counts_as_move: Annotated[bool, "?"]
    optional_drop_on_four: Annotated[bool, "?"]
    flip_instead_of_buying: Annotated[bool, "?"]
    card_one_moves_only: Annotated[bool, "?"]
    card_five_keeps_value: Annotated[bool, "?"]
    card_seven_overflows: Annotated[bool, "?"]
    shifter_promotes: Annotated[bool, "?"]


class Actions(Record):
    codes: Annotated[Array, "i4", MAX_ACTIONS]
    count: Annotated[int, "i8"]


@compilable
def action_code(verb: int, subject: int, target: int) -> int:
    """Packs an action into a number. The subject is a square, a kind of piece, a card or a die face."""
    return verb << 12 | subject << 6 | target


@compilable
def verb_of(action: int) -> int:
    return action >> 12


@compilable
def subject_of(action: int) -> int:
    return action >> 6 & 63


@compilable
def target_of(action: int) -> int:
    return action & 63


CODES = {
    text: action_code(
        _VERBS.index(action.verb),
        KINDS.index(action.piece) if action.piece else max(action.origin, action.number),
        max(action.target, 0),
    )
    for text, action in ACTIONS.items()
}
TEXTS = {code: text for text, code in CODES.items()}


def _counts(cards: Sequence[int]) -> list[int]:
    return [cards.count(card) for card in range(CARD_SLOTS)]


def _signed(bits: int) -> int:
    return bits - (bits >> 63 << 64)


def _fields_of(state: State) -> dict[str, Any]:
    colors, kinds = [0, 0], [0] * 6
    for square, letter in enumerate(state.board):
        if letter != ".":
            colors[WHITE if letter.isupper() else BLACK] |= 1 << square
            kinds[KINDS.index(letter.upper())] |= 1 << square
    pending = [(DECISIONS.index(task.decision), *task[1:]) for task in state.pending]
    return {
        **state.options._asdict(),
        **state._asdict(),
        "colors": list(map(_signed, colors)),
        "kinds": list(map(_signed, kinds)),
        "moved": _signed(state.moved),
        "reserves": [[min(count, _MAX_RESERVE) for count in reserve] for reserve in state.reserves],
        "drawn": sum({1 << card for card in state.drawn}),
        "supply": [[supply(state, color, kind) for kind in KINDS] for color in (WHITE, BLACK)],
        "hands": [_counts(hand) for hand in state.hands],
        "unseen": _counts(cards_except(state.options, *state.hands, state.discards)),
        "discards": _counts(state.discards),
        "hidden": NOBODY,
        "winner": NOBODY if state.winner is None else state.winner,
        "pending": pending + [(0,) * 6] * (_MAX_PENDING - len(pending)),
        "pending_count": len(pending),
    }


def position_of(state: State) -> Position:
    return Position.of(_fields_of(state))


def position_seen(observation: Observation) -> Position:
    """Returns the position that a seat sees, in which the opponent's cards are UNKNOWN."""
    size, opponent, unseen = observation.opponent_hand_size, 1 - observation.seat, observation.unseen
    fields = _fields_of(imagine(observation, unseen[:size]))
    fields["hidden"], fields["unseen"] = opponent, _counts(unseen)
    fields["hands"][opponent] = _counts([UNKNOWN] * size)
    if fields["drawn"] and observation.turn == opponent:
        fields["drawn"] = 1 << UNKNOWN
    return Position.of(fields)
