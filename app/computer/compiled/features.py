"""Computes the network's inputs, which say which of some 5,000 facts hold in a position.

Side 0 is the player who has the next `move` step, and so captures first. Squares count from each piece's own
side of the board, and left and right are the same. Files seen from a king count toward the far edge.
"""

import math
from typing import Annotated

from app.rules import Prices
from app.rules.model.material import MAX_MONEY, MAX_TRAITOR_VALUE

from .bitboards import (
    BISHOP,
    DROP_SQUARES,
    KING,
    KING_REACH,
    KNIGHT,
    PAWN,
    PAWN_PATH,
    PAWN_STEP,
    QUEEN,
    ROOK,
    TRAITOR_RANGE,
    TRAITOR_REACH,
    attacks,
    between,
    flooded,
)
from .decisions import hand_size, last_king, promotions
from .jit import bit_count, compilable, inlined, trailing_zeros
from .position import CARD_SLOTS, DECISIONS, MOVE, UNKNOWN, Position
from .records import Array, Record, table

MAX_FEATURES = 640
_sizes: list[int] = []
# A group of inputs is its first number, and then the step that each of up to five indices makes.
_Group = tuple[int, ...]


def _inputs(*shape: int) -> _Group:
    """Reserves the next input numbers, one for each index of an array with this shape."""
    first = sum(_sizes)
    _sizes.append(math.prod(shape))
    return first, *(math.prod(shape[axis + 1 :]) for axis in range(5))


_TRAITOR = 6
_WORTH = table([1, 3, 3, 5, 8, 10])
_STANDARD_PRICES = sum(Prices())
_MAX_LEAD, _MAX_GAIN, _MAX_SUPPLY = 24, 10, 4
# A king's area of so many squares falls into this class. Small areas are told apart most finely.
_AREA_CLASS = table([min(size, 8 + size // 3) for size in range(65)])

# This input never holds, so its weights stay zero.
NOTHING = _inputs(1)[0]
# The first index of each group is the side, except in the last four. The comments name the other indices.
_SQUARE = _inputs(2, 6, 8, 4)  # kind, rank, file
_TO_ENEMY_KING = _inputs(2, 6, 15, 11)  # kind, ranks ahead, files seen from that king
_BESIDE_OWN_KING = _inputs(2, 6, 5, 5)  # kind, ranks ahead, files seen from that king
_OFFICER = _inputs(2, 6, 8, 2)  # kind, safe squares, defended
_PAWN = _inputs(2, 8, 3, 3, 2)  # rank, cannot promote / is opposed / is passed, the square ahead, defended
_ATTACKED = _inputs(2, 6, 7, 2)  # kind, cheapest attacker, defended
_NEAR_TRAITOR = _inputs(2, 6, 2, 2)  # kind, owns it, touches it
_GAIN = _inputs(2, 2, _MAX_GAIN + 1)  # best or second-best capture against the side, its gain
_KINGS = _inputs(2, 2)  # two or more
_KING_ROOM = _inputs(2, 9, 2)  # safe squares, attacked
_KING_PRESSURE = _inputs(2, 9)  # attacked squares around it
_KING_AREA = _inputs(2, _AREA_CLASS[64] + 1)  # squares that it can walk to
_SHIELD = _inputs(2, 2, 6, 2)  # is the enemy's, kind, defended twice
_CHECK = _inputs(2, 3, 2, 2, 2)  # safe squares, can capture, can block, by the traitor
_CAN_CHECK = _inputs(2, 5, 3)  # kind, only unsafely / safely / safely and next to the king
_TRAITOR_TO_KING = _inputs(2, 2, 14, 10)  # owns it, ranks ahead, files seen from the king
_MONEY = _inputs(2, MAX_MONEY + 1)
_RESERVE = _inputs(2, 6, 6)  # kind, count
_SUPPLY = _inputs(2, 6, _MAX_SUPPLY + 1)  # kind, count
_MATERIAL = _inputs(2, 16)
_CARD = _inputs(2, CARD_SLOTS)
_HAND = _inputs(2, 5)
_TASK = _inputs(2, len(DECISIONS), 4, 2)  # decision, parts left, fewer choices
_TRAITOR_VALUE = _inputs(2, MAX_TRAITOR_VALUE + 1, 2)  # value, the other side can pay it
_TRAITOR_POINT = _inputs(2, 7, 4)  # rank, file
_LEAD = _inputs(2 * _MAX_LEAD + 1)
_BOARD_LEAD = _inputs(2 * _MAX_LEAD + 1)
_UNLIMITED_SUPPLY = _inputs(1)
_TRAITOR_MOVED = _inputs(1)
INPUTS = sum(_sizes)


class Features(Record):
    inputs: Annotated[Array, "u2", MAX_FEATURES]
    count: Annotated[int, "u4"]
    # These sets hold the squares attacked from each square, by each kind or the traitor, at all, and twice.
    from_square: Annotated[Array, "i8", 64]
    by_kind: Annotated[Array, "i8", 2, 7]
    by_any: Annotated[Array, "i8", 2]
    by_two: Annotated[Array, "i8", 2]


@inlined
def _add(features: Features, group: _Group, a: int, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> None:
    """Adds the input that has these indices in its group."""
    count = features.count
    features.inputs[count] = (
        group[0] + a * group[1] + b * group[2] + c * group[3] + d * group[4] + e * group[5]
    )
    features.count = count + 1


@inlined
def _files_from(king: int, square: int) -> int:
    """Counts the files from a king to a square, from -3 toward its near edge to 7 toward the far one."""
    files = (square & 7) - (king & 7)
    return -files if king & 4 else files


@compilable
def next_mover(position: Position) -> int:
    is_moving = position.pending_count > 2 and position.pending[2].decision == MOVE
    return int(position.turn if is_moving else 1 - position.turn)


@compilable
def find_attacks(position: Position, features: Features) -> None:
    for color in range(2):
        # A king cannot step back along the line on which it is attacked.
        occupied = (position.colors[0] | position.colors[1]) & ~last_king(position, 1 - color)
        by_any = TRAITOR_REACH[position.traitor] if position.traitor_owner == color else 0
        by_two = 0
        features.by_kind[color, _TRAITOR] = by_any
        for kind in range(6):
            by_kind = 0
            pieces = position.colors[color] & position.kinds[kind]
            while pieces:
                square = trailing_zeros(pieces)
                pieces &= pieces - 1
                reach = features.from_square[square] = attacks(color, kind, square, occupied)
                by_two |= by_any & reach
                by_any |= reach
                by_kind |= reach
            features.by_kind[color, kind] = by_kind
        features.by_any[color], features.by_two[color] = by_any, by_two


@inlined
def _add_placement(
    position: Position, features: Features, side: int, color: int, kind: int, square: int
) -> None:
    flip = 56 * color
    rank, file = (square ^ flip) >> 3, square & 7
    _add(features, _SQUARE, side, kind, rank, min(file, 7 - file))
    own_king, enemy_king = last_king(position, color), last_king(position, 1 - color)
    if enemy_king:
        other = trailing_zeros(enemy_king) ^ flip
        _add(features, _TO_ENEMY_KING, side, kind, (other >> 3) - rank + 7, _files_from(other, square) + 3)
    if own_king and kind != KING:
        other = trailing_zeros(own_king) ^ flip
        ahead, apart = rank - (other >> 3), _files_from(other, square)
        if abs(ahead) <= 2 and abs(apart) <= 2:
            _add(features, _BESIDE_OWN_KING, side, kind, ahead + 2, apart + 2)
    if TRAITOR_RANGE[position.traitor] >> square & 1:
        touches = TRAITOR_REACH[position.traitor] >> square & 1
        _add(features, _NEAR_TRAITOR, side, kind, int(position.traitor_owner == color), touches)


@inlined
def _add_attacker(features: Features, side: int, color: int, kind: int, square: int) -> int:
    """Adds the feature of an attacked piece. Returns what the opponent would gain by capturing it."""
    attacker = _TRAITOR if features.by_kind[1 - color, _TRAITOR] >> square & 1 else PAWN
    while not features.by_kind[1 - color, attacker] >> square & 1:
        attacker += 1
    outnumbered = (features.by_two[1 - color] & ~features.by_two[color]) >> square & 1
    defended = features.by_any[color] >> square & 1
    _add(features, _ATTACKED, side, kind, attacker, defended)
    if attacker == _TRAITOR or not defended:
        return int(_WORTH[kind])
    return int(max(outnumbered, _WORTH[kind] - _WORTH[attacker]))


@inlined
def _add_pieces(position: Position, features: Features, side: int, color: int) -> int:
    """Adds the features of a side's pieces. Returns their material value."""
    own, enemy = position.colors[color], position.colors[1 - color]
    attacked, king = features.by_any[1 - color], last_king(position, color)
    can_promote = promotions(position, color) != 0
    material = best = second = 0
    for kind in range(6):
        pieces = own & position.kinds[kind]
        while pieces:
            square = trailing_zeros(pieces)
            pieces &= pieces - 1
            material += _WORTH[kind]
            _add_placement(position, features, side, color, kind, square)
            if king >> square & 1:
                continue
            defended = features.by_any[color] >> square & 1
            if kind == PAWN:
                is_passed = not PAWN_PATH[color, square] & enemy & position.kinds[PAWN]
                step = PAWN_STEP[color, square]
                ahead = 2 if step & (own | enemy) else int(step & attacked != 0)
                rank = (square ^ 56 * color) >> 3
                _add(features, _PAWN, side, rank, can_promote * (1 + is_passed), ahead, defended)
            else:
                safe = bit_count(features.from_square[square] & ~own & ~attacked)
                _add(features, _OFFICER, side, kind, safe if safe < 4 else min(7, 2 + safe // 2), defended)
            if attacked >> square & 1:
                gain = _add_attacker(features, side, color, kind, square)
                best, second = max(best, gain), max(second, min(best, gain))
    if best:
        _add(features, _GAIN, side, 0, best)
    if second:
        _add(features, _GAIN, side, 1, second)
    return material


@inlined
def _reach_without_capture(position: Position, features: Features, color: int, kind: int) -> int:
    """Returns the empty squares to which a piece of this kind can move or be dropped."""
    squares = DROP_SQUARES[color, kind] if position.reserves[color, kind] else 0
    if kind == PAWN:
        pawns = position.colors[color] & position.kinds[PAWN]
        squares |= pawns >> 8 if color else pawns << 8
    else:
        squares |= features.by_kind[color, kind]
    return int(squares & ~(position.colors[0] | position.colors[1]))


@inlined
def _add_check(position: Position, features: Features, side: int, color: int, square: int, room: int) -> None:
    attackers = 0
    pieces = position.colors[1 - color]
    while pieces:
        other = trailing_zeros(pieces)
        pieces &= pieces - 1
        attackers |= (features.from_square[other] >> square & 1) << other
    by_traitor = features.by_kind[1 - color, _TRAITOR] >> square & 1
    can_capture = can_block = False
    if bit_count(attackers) == 1 and not by_traitor:
        line = between(square, trailing_zeros(attackers))
        can_capture = features.by_kind[color, _TRAITOR] & attackers != 0
        for kind in range(KING):
            can_capture |= features.by_kind[color, kind] & attackers != 0
            can_block |= _reach_without_capture(position, features, color, kind) & line != 0
    _add(features, _CHECK, side, min(room, 2), int(can_capture), int(can_block), by_traitor)


@inlined
def _add_shields(position: Position, features: Features, side: int, color: int, square: int) -> None:
    """Adds each piece that is pinned to the king on this square, or that could uncover an attack on it."""
    occupied, queens = position.colors[0] | position.colors[1], position.kinds[QUEEN]
    sliders = attacks(color, BISHOP, square, 0) & (position.kinds[BISHOP] | queens)
    sliders |= attacks(color, ROOK, square, 0) & (position.kinds[ROOK] | queens)
    sliders &= position.colors[1 - color]
    while sliders:
        shields = between(square, trailing_zeros(sliders)) & occupied
        sliders &= sliders - 1
        if bit_count(shields) == 1:
            kind, owner = PAWN, int(shields & position.colors[1] != 0)
            while not position.kinds[kind] & shields:
                kind += 1
            _add(features, _SHIELD, side, owner ^ color, kind, int(features.by_two[owner] & shields != 0))


@inlined
def _add_king(position: Position, features: Features, side: int, color: int) -> None:
    king = last_king(position, color)
    if not king:
        _add(features, _KINGS, side, int(bit_count(position.colors[color] & position.kinds[KING]) > 2))
        return
    square, enemy = trailing_zeros(king), 1 - color
    attacked, around = features.by_any[enemy], KING_REACH[square]
    room = bit_count(around & ~position.colors[color] & ~attacked)
    _add(features, _KING_ROOM, side, room, attacked >> square & 1)
    _add(features, _KING_PRESSURE, side, bit_count(around & attacked))
    if attacked & king:
        _add_check(position, features, side, color, square, room)
    _add_shields(position, features, side, color, square)
    occupied = position.colors[0] | position.colors[1]
    _add(features, _KING_AREA, side, _AREA_CLASS[bit_count(flooded(king, ~occupied & ~attacked))])
    guarded = features.by_two[color] | features.by_any[color] & ~(around & features.by_two[enemy])
    for kind in range(PAWN, QUEEN + 1):
        reach = _reach_without_capture(position, features, enemy, kind)
        reach |= features.by_kind[enemy, kind] & position.colors[color]
        checks = reach & attacks(color, kind, square, occupied) if reach else 0
        if checks:
            safe = checks & ~guarded
            _add(features, _CAN_CHECK, side, kind, int(safe != 0) + int(kind > KNIGHT and safe & around != 0))
    # The distance is in half squares, as the traitor stands between squares.
    ahead = (2 * (position.traitor >> 3) + 1 - 2 * (square >> 3)) * (1 - 2 * color)
    apart = _files_from(square, position.traitor) + _files_from(square, position.traitor + 1)
    owns_it = int(position.traitor_owner == color)
    _add(features, _TRAITOR_TO_KING, side, owns_it, (ahead + 13) >> 1, (apart + 5) >> 1)


@inlined
def _money(position: Position, color: int) -> int:
    """Scales money down under higher prices. The network knows only the standard ones, and would hoard."""
    prices = 0
    for kind in range(6):
        prices += position.prices[kind]
    money = int(position.money[color])
    return money if prices <= _STANDARD_PRICES else round(money * _STANDARD_PRICES / prices)


@inlined
def _add_holdings(position: Position, features: Features, side: int, color: int, hides_hand: bool) -> int:
    """Adds the features of what a side holds off the board. Returns the worth of its money and reserve."""
    material = _money(position, color)
    _add(features, _MONEY, side, material)
    for kind in range(6):
        count = position.reserves[color, kind]
        if count:
            _add(features, _RESERVE, side, kind, min(count, 6) - 1)
            material += count * _WORTH[kind]
        left = position.supply[color, kind]
        if kind == PAWN:
            left = (left + 2) // 3
        if left < (_MAX_SUPPLY if kind < QUEEN else 2):
            _add(features, _SUPPLY, side, kind, left)
    _add(features, _HAND, side, hand_size(position, color))
    for card in range(CARD_SLOTS):
        for _ in range(position.hands[color, card]):
            _add(features, _CARD, side, UNKNOWN if hides_hand else card)
    if position.traitor_owner == color:
        rank, file = position.traitor >> 3, position.traitor & 7
        can_be_flipped = position.money[1 - color] >= position.traitor_value
        _add(features, _TRAITOR_VALUE, side, position.traitor_value, int(can_be_flipped))
        _add(features, _TRAITOR_POINT, side, 6 - rank if color else rank, min(file, 6 - file))
    return material


@compilable
def list_features(position: Position, features: Features, hidden: int) -> None:
    """Lists the features, with the cards of the player `hidden` as UNKNOWN. Call `find_attacks` first."""
    mover = next_mover(position)
    features.count = lead = board_lead = 0
    for side in range(2):
        color = mover ^ side
        on_board = _add_pieces(position, features, side, color)
        _add_king(position, features, side, color)
        held = _add_holdings(position, features, side, color, color == hidden)
        _add(features, _MATERIAL, side, min(15, (on_board - _WORTH[KING]) // 2))
        board_lead += (1 - 2 * side) * on_board
        lead += (1 - 2 * side) * (on_board + held)
    _add(features, _LEAD, max(-_MAX_LEAD, min(_MAX_LEAD, lead)) + _MAX_LEAD)
    _add(features, _BOARD_LEAD, max(-_MAX_LEAD, min(_MAX_LEAD, board_lead)) + _MAX_LEAD)
    for index in range(position.pending_count):
        task = position.pending[index]
        _add(features, _TASK, task.player ^ mover, task.decision, task.left, int(task.fewer_choices))
    if position.unlimited_supply:
        _add(features, _UNLIMITED_SUPPLY, 0)
    if position.traitor_moved:
        _add(features, _TRAITOR_MOVED, 0)
