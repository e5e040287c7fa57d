"""Lists the actions that each decision offers. A test compares this and `play.py` with `app.rules`."""

from app.rules import CHANCE
from app.rules.model.material import MAX_HAND

from .bitboards import (
    ALL_POINTS,
    BISHOP,
    DROP_SQUARES,
    KING,
    KNIGHT,
    LAST_RANK,
    NEIGHBORS,
    PAWN,
    PAWN_STEP,
    TRAITOR_REACH,
    attacks,
)
from .jit import bit_count, compilable, trailing_zeros
from .position import (
    BONUS_CARD,
    CARD,
    CARD_SLOTS,
    DIE,
    DISCARD,
    DO_BUY,
    DO_CAPTURE,
    DO_CARD,
    DO_DIE,
    DO_DISCARD,
    DO_DRAW,
    DO_DROP,
    DO_FLIP,
    DO_MOVE,
    DO_PASS,
    DO_PLAY,
    DO_PROMOTE,
    DO_ROLL,
    DO_SAVE,
    DO_STEP,
    DO_TAKE,
    DO_WITHDRAW,
    DROP,
    EXTRA_MOVE,
    GAMBLE,
    KNIGHT_MOVE,
    MOVE,
    PAWN_MOVE,
    PROMOTE,
    SHIFT,
    TAKE,
    TRADE,
    UNKNOWN,
    WITHDRAW,
    Actions,
    Position,
    Task,
    action_code,
)

PAWN_MOVES_OF_CARD_3 = 3


@compilable
def actor_of(position: Position) -> int:
    """Returns who acts next. The game must still be running."""
    task = position.pending[position.pending_count - 1]
    return CHANCE if task.decision in (DIE, CARD) else int(task.player)


@compilable
def hand_size(position: Position, color: int) -> int:
    size = 0
    for card in range(CARD_SLOTS):
        size += position.hands[color, card]
    return size


@compilable
def last_king(position: Position, color: int) -> int:
    """Returns the set with the square of the player's only king, or the empty set if they have several."""
    kings = int(position.kinds[KING] & position.colors[color])
    return kings if bit_count(kings) == 1 else 0


@compilable
def promotions(position: Position, color: int) -> int:
    """Returns one bit for each kind that a pawn could become."""
    kinds = 0
    for kind in range(KNIGHT, KING + 1):
        if position.supply[color, kind] or position.reserves[color, kind]:
            kinds |= 1 << kind
    return kinds


@compilable
def open_to_pawns(position: Position, color: int) -> int:
    return -1 if promotions(position, color) else int(~LAST_RANK[color] | last_king(position, 1 - color))


@compilable
def _offer(actions: Actions, verb: int, subject: int) -> None:
    actions.codes[actions.count] = action_code(verb, subject, 0)
    actions.count += 1


@compilable
def _offer_each(actions: Actions, verb: int, subjects: int) -> None:
    while subjects:
        _offer(actions, verb, trailing_zeros(subjects))
        subjects &= subjects - 1


@compilable
def _offer_targets(actions: Actions, verb: int, subject: int, targets: int) -> None:
    while targets:
        actions.codes[actions.count] = action_code(verb, subject, trailing_zeros(targets))
        actions.count += 1
        targets &= targets - 1


@compilable
def _moves(position: Position, actions: Actions, color: int, origins: int, prey: int, allowed: int) -> None:
    occupied = position.colors[0] | position.colors[1]
    for kind in range(6):
        pieces = origins & position.colors[color] & position.kinds[kind]
        while pieces:
            origin = trailing_zeros(pieces)
            pieces &= pieces - 1
            targets = attacks(color, kind, origin, occupied)
            if kind == PAWN:
                targets = targets & prey | PAWN_STEP[color, origin] & ~occupied
                if targets & LAST_RANK[color]:
                    targets &= open_to_pawns(position, color)
            _offer_targets(actions, DO_MOVE, origin, targets & (~occupied | prey) & allowed)


@compilable
def _drops(position: Position, actions: Actions, color: int, up_to: int) -> None:
    empty = ~(position.colors[0] | position.colors[1])
    for kind in range(up_to + 1):
        if position.reserves[color, kind]:
            _offer_targets(actions, DO_DROP, kind, DROP_SQUARES[color, kind] & empty)


@compilable
def _traitor_steps(position: Position, actions: Actions) -> None:
    _offer_targets(actions, DO_STEP, 0, NEIGHBORS[position.traitor] & ALL_POINTS)


@compilable
def _shifts(position: Position, actions: Actions) -> None:
    empty = ~(position.colors[0] | position.colors[1])
    for color in range(2):
        pieces = position.colors[color]
        while pieces:
            origin = trailing_zeros(pieces)
            pieces &= pieces - 1
            targets = NEIGHBORS[origin] & empty
            if position.kinds[PAWN] >> origin & 1:
                targets &= ~PAWN_STEP[1 - color, origin] & open_to_pawns(position, color)
            _offer_targets(actions, DO_MOVE, origin, targets)


@compilable
def _trades(position: Position, actions: Actions, task: Task) -> None:
    color, money = task.player, position.money[task.player]
    for kind in range(6):
        if position.prices[kind] <= money and position.supply[color, kind]:
            _offer(actions, DO_BUY, kind)
    barred = task.fewer_choices and position.flip_instead_of_buying
    if position.traitor_owner != color and position.traitor_value <= money and not barred:
        _offer(actions, DO_FLIP, 0)
    if not task.fewer_choices:
        _offer(actions, DO_SAVE, 0)


@compilable
def _gambles(position: Position, actions: Actions, color: int) -> None:
    """Offers the third step's actions. An UNKNOWN card may be played as any unseen card."""
    for card in range(1, CARD_SLOTS):
        if position.hands[color, card] or (position.hands[color, UNKNOWN] and position.unseen[card]):
            _offer(actions, DO_PLAY, card)
    if hand_size(position, color) < MAX_HAND:
        _offer(actions, DO_DRAW, 0)
    _offer(actions, DO_ROLL, 0)


@compilable
def _optional(position: Position, actions: Actions, task: Task) -> None:
    """Offers the actions of a decision that can be passed, without `pass` itself."""
    decision, color = task.decision, task.player
    owns_traitor = position.traitor_owner == color
    if decision == MOVE:
        _moves(position, actions, color, -1, position.colors[1 - color], -1)
        _drops(position, actions, color, KING)
        if owns_traitor:
            _traitor_steps(position, actions)
            _offer_targets(
                actions, DO_CAPTURE, 0, TRAITOR_REACH[position.traitor] & position.colors[1 - color]
            )
    elif decision == TRADE:
        _trades(position, actions, task)
    elif decision == GAMBLE:
        _gambles(position, actions, color)
    elif decision == EXTRA_MOVE:
        _moves(position, actions, color, ~position.moved | position.kinds[KING], 0, -1)
        if not (task.card == 1 and position.card_one_moves_only):
            _drops(position, actions, color, KING)
            if owns_traitor and not position.traitor_moved:
                _traitor_steps(position, actions)
    elif decision == KNIGHT_MOVE:
        _moves(position, actions, color, position.kinds[KNIGHT], 0, -1)
    elif decision == PAWN_MOVE:
        _moves(position, actions, color, position.kinds[PAWN], 0, ~LAST_RANK[color])
        if task.left == PAWN_MOVES_OF_CARD_3:
            _drops(position, actions, color, PAWN)
    elif decision == DROP:
        _drops(position, actions, color, BISHOP if task.fewer_choices else KING)
    elif decision == SHIFT:
        _shifts(position, actions)
        _traitor_steps(position, actions)
    elif decision == BONUS_CARD:
        _offer(actions, DO_DRAW, 0)


@compilable
def promotion_square(position: Position) -> int:
    return trailing_zeros(position.kinds[PAWN] & (LAST_RANK[0] | LAST_RANK[1]))


@compilable
def list_actions(position: Position, actions: Actions) -> None:
    """Lists the current task's actions, or none if the task offers nothing but `pass`."""
    task = position.pending[position.pending_count - 1]
    decision, color = task.decision, task.player
    actions.count = 0
    if decision == DIE:
        for face in range(1, 7):
            _offer(actions, DO_DIE, face)
    elif decision == CARD and color == position.hidden:
        _offer(actions, DO_CARD, UNKNOWN)
    elif decision == CARD:
        for card in range(1, CARD_SLOTS):
            if position.unseen[card]:
                _offer(actions, DO_CARD, card)
    elif decision == DISCARD and position.drawn:
        _offer_each(actions, DO_DISCARD, position.drawn)
    elif decision == DISCARD:
        for card in range(CARD_SLOTS):
            if position.hands[color, card]:
                _offer(actions, DO_DISCARD, card)
    elif decision == WITHDRAW:
        _offer_each(actions, DO_WITHDRAW, position.colors[color] & ~last_king(position, color))
    elif decision == TAKE:
        for kind in range(BISHOP + 1):
            if position.supply[color, kind]:
                _offer(actions, DO_TAKE, kind)
    elif decision == PROMOTE:
        _offer_each(
            actions, DO_PROMOTE, promotions(position, position.colors[1] >> promotion_square(position) & 1)
        )
    elif decision == DROP and task.fewer_choices and task.die:
        _drops(position, actions, color, KING)
    else:
        _optional(position, actions, task)
        if actions.count:
            _offer(actions, DO_PASS, 0)
