"""Carries out one action, with the effects of the die and the cards."""

from app.rules.model.material import MAX_HAND, MAX_MONEY, MAX_TRAITOR_VALUE

from .bitboards import KING, LAST_RANK, PAWN, ROOK
from .decisions import PAWN_MOVES_OF_CARD_3, hand_size, list_actions, promotion_square
from .jit import compilable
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
    NOBODY,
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
    subject_of,
    target_of,
    verb_of,
)


@compilable
def _ask(position: Position, decision: int, player: int, card: int, die: int) -> Task:
    task: Task = position.pending[position.pending_count]
    position.pending_count += 1
    task.decision, task.player, task.card, task.die = decision, player, card, die
    task.left, task.fewer_choices = 0, False
    return task


@compilable
def _add_money(position: Position, color: int, change: int) -> None:
    position.money[color] = max(0, min(MAX_MONEY, position.money[color] + change))


@compilable
def _add_money_with_overflow(position: Position, color: int, gain: int) -> None:
    _add_money(position, 1 - color, min(0, MAX_MONEY - position.money[color] - gain))
    _add_money(position, color, gain)


@compilable
def _take_from_supply(position: Position, color: int, kind: int, count: int) -> None:
    position.reserves[color, kind] += count
    if not position.unlimited_supply:
        position.supply[color, kind] -= count


@compilable
def _take_over(position: Position, color: int) -> None:
    position.traitor_owner = color
    position.traitor_value = min(MAX_TRAITOR_VALUE, position.traitor_value + 1)


@compilable
def _put(position: Position, color: int, kind: int, square: int) -> None:
    position.colors[color] |= 1 << square
    position.kinds[kind] |= 1 << square


@compilable
def _remove(position: Position, square: int) -> int:
    """Takes a piece off the board, and returns its kind."""
    kind = PAWN
    while not position.kinds[kind] >> square & 1:
        kind += 1
    position.kinds[kind] ^= 1 << square
    position.colors[position.colors[1] >> square & 1] ^= 1 << square
    return kind


@compilable
def _capture(position: Position, color: int, square: int) -> None:
    _remove(position, square)
    if not position.kinds[KING] & position.colors[1 - color]:
        position.winner = color


@compilable
def _discard(position: Position, color: int, card: int) -> None:
    if position.hands[color, card]:
        position.hands[color, card] -= 1
    else:
        position.hands[color, UNKNOWN] -= 1
        position.unseen[card] -= 1
    if card != UNKNOWN:
        position.discards[card] += 1


@compilable
def _receive(position: Position, color: int, card: int) -> None:
    position.hands[color, card] += 1
    if card != UNKNOWN:
        position.unseen[card] -= 1
    deck = -position.hands[0, UNKNOWN] - position.hands[1, UNKNOWN]
    for value in range(CARD_SLOTS):
        deck += position.unseen[value]
    if not deck:
        for value in range(CARD_SLOTS):
            position.unseen[value] += position.discards[value]
            position.discards[value] = 0


@compilable
def _start_die_effect(position: Position, player: int, card: int, face: int) -> None:
    opponent = 1 - player
    if face == 1:
        _ask(position, EXTRA_MOVE, player, card, face)
    elif face == 2 and hand_size(position, player) == MAX_HAND:
        _add_money(position, player, 2)
    elif face == 2:
        for decision in (DISCARD, CARD, CARD):
            _ask(position, decision, player, card, face)
    elif face == 3:
        _add_money_with_overflow(position, player, 3)
    elif face == 4:
        in_reserve = 0
        for kind in range(6):
            in_reserve += position.reserves[player, kind]
        if in_reserve:
            _ask(position, DROP, player, card, face).fewer_choices = not position.optional_drop_on_four
        elif position.supply[player, PAWN]:
            _take_from_supply(position, player, PAWN, 1)
            _ask(position, DROP, player, card, face)
    elif face == 5 and hand_size(position, opponent):
        _ask(position, DISCARD, opponent, card, face)
    elif face == 5:
        _ask(position, BONUS_CARD, player, card, face)
    elif position.traitor_owner == player:
        _add_money(position, player, 1)
        _add_money(position, opponent, -1)
    else:
        _take_over(position, player)


@compilable
def _start_card_effect(position: Position, player: int, card: int) -> None:
    if card == 1:
        _ask(position, EXTRA_MOVE, player, card, 0)
    elif card == 2:
        _ask(position, KNIGHT_MOVE, player, card, 0).left = 2
    elif card == 3:
        _ask(position, PAWN_MOVE, player, card, 0).left = PAWN_MOVES_OF_CARD_3
    elif card == 4:
        _ask(position, DROP, player, card, 0).left = 2
    elif card == 5:
        if not (position.traitor_owner == player and position.card_five_keeps_value):
            _take_over(position, player)
    elif card == 6:
        _ask(position, TAKE, player, card, 0)
    elif card == 7 and position.card_seven_overflows:
        _add_money_with_overflow(position, player, 7)
    elif card == 7:
        _add_money(position, player, 7)
    elif card == 8:
        _ask(position, WITHDRAW, 1 - player, card, 0)
    elif card == 9:
        for _ in range(2):
            _ask(position, DIE, player, card, 0)
    else:
        _ask(position, SHIFT, player, card, 0)


@compilable
def _ask_next_part(position: Position, fewer_choices: bool) -> None:
    """Puts the task that has just been answered back, if it has parts left."""
    task = position.pending[position.pending_count]
    if task.left > 1:
        task.left -= 1
        task.fewer_choices = fewer_choices
        position.pending_count += 1


@compilable
def _move(position: Position, player: int, card: int, die: int, origin: int, target: int) -> None:
    owner = position.colors[1] >> origin & 1
    if position.colors[1 - owner] >> target & 1:
        _capture(position, owner, target)
    kind = _remove(position, origin)
    _put(position, owner, kind, target)
    position.moved = position.moved & ~(1 << origin) | 1 << target
    _ask_next_part(position, False)
    if kind == PAWN and LAST_RANK[owner] >> target & 1:
        _ask(position, PROMOTE, player if position.shifter_promotes else owner, card, die)


@compilable
def _promote(position: Position, kind: int) -> None:
    square = promotion_square(position)
    owner = position.colors[1] >> square & 1
    if position.supply[owner, kind]:
        _take_from_supply(position, owner, kind, 1)
    position.reserves[owner, kind] -= 1
    if not position.unlimited_supply:
        position.supply[owner, PAWN] += 1
    _remove(position, square)
    _put(position, owner, kind, square)


@compilable
def _carry_out(position: Position, action: int) -> None:
    position.pending_count -= 1
    task = position.pending[position.pending_count]
    player, card, die = task.player, task.card, task.die
    verb, subject, target = verb_of(action), subject_of(action), target_of(action)
    if verb == DO_MOVE:
        _move(position, player, card, die, subject, target)
    elif verb == DO_DROP:
        position.reserves[player, subject] -= 1
        _put(position, player, subject, target)
        if position.drop_counts_as_move:
            position.moved |= 1 << target
        _ask_next_part(position, subject >= ROOK)
    elif verb == DO_STEP:
        position.traitor, position.traitor_moved = target, True
    elif verb == DO_CAPTURE:
        _capture(position, player, target)
        position.traitor_moved = True
    elif verb == DO_PROMOTE:
        _promote(position, subject)
    elif verb == DO_WITHDRAW:
        position.reserves[player, _remove(position, subject)] += 1
    elif verb == DO_BUY:
        position.money[player] -= position.prices[subject]
        _take_from_supply(position, player, subject, 1)
        _ask(position, TRADE, player, 0, 0).fewer_choices = True
    elif verb == DO_FLIP:
        position.money[player] -= position.traitor_value
        _take_over(position, player)
        if not position.flip_instead_of_buying:
            _ask(position, TRADE, player, 0, 0).fewer_choices = True
    elif verb == DO_TAKE:
        _take_from_supply(
            position, player, subject, min(3 if subject == PAWN else 1, position.supply[player, subject])
        )
    elif verb == DO_DRAW:
        if hand_size(position, player) == MAX_HAND:
            _ask(position, DISCARD, player, card, die)
        _ask(position, CARD, player, card, die)
    elif verb == DO_CARD:
        _receive(position, player, subject)
        if die == 2:
            position.drawn |= 1 << subject
    elif verb == DO_PLAY:
        _discard(position, player, subject)
        _start_card_effect(position, player, subject)
    elif verb == DO_DISCARD:
        _discard(position, player, subject)
        position.drawn = 0
    elif verb == DO_SAVE:
        _add_money(position, player, position.saving)
    elif verb == DO_ROLL:
        _ask(position, DIE, player, 0, 0)
    elif verb == DO_DIE:
        _start_die_effect(position, player, card, subject)


@compilable
def play(position: Position, action: int, following: Actions) -> None:
    """Plays the action in place, and lists the actions of the next decision in `following`."""
    _carry_out(position, action)
    following.count = 0
    if position.winner != NOBODY:
        position.pending_count = 0
        return
    while True:
        if not position.pending_count:
            position.turn = 1 - position.turn
            position.turn_number += 1
            position.moved, position.traitor_moved = 0, False
            for decision in (GAMBLE, TRADE, MOVE):
                _ask(position, decision, position.turn, 0, 0)
        list_actions(position, following)
        if following.count:
            return
        position.pending_count -= 1


@compilable
def chance_weight(position: Position, action: int) -> int:
    """Returns how likely chance is to take this action, relative to its other actions."""
    card = subject_of(action)
    return int(position.unseen[card]) if verb_of(action) == DO_CARD and card != UNKNOWN else 1
