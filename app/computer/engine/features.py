"""What the evaluation looks at. Each feature is a number that `weights.json` puts a price on."""

from typing import Final

from .bitboards import (
    BETWEEN,
    BISHOP_ATTACKS,
    BISHOP_LINES,
    CENTER,
    DROP_ZONES,
    KING_ATTACKS,
    KING_DISTANCE,
    KNIGHT_ATTACKS,
    RANKS,
    ROOK_ATTACKS,
    ROOK_LINES,
    TRAITOR_ATTACKS,
    TRAITOR_DISTANCE,
    pawn_attacks,
    pawn_steps,
    squares_in,
)
from .position import BISHOP, KING, KNIGHT, MONEY, PAWN, PIECES, QUEEN, RESERVE, ROOK, Position, Side

Features = tuple[float, ...]
# The squares attacked by a side's pawns, knights, bishops, rooks and queens, by any of those, by
# anything at all, and by two things.
_Attacks = tuple[int, int, int, int, int, int, int, int]

# fmt: off
ARMY: Final = (
    "pawn", "knight", "bishop", "rook", "queen", "second_king",
    "pawn_on_rank_4", "pawn_on_rank_5", "pawn_on_rank_6", "pawn_on_rank_7", "free_pawn_near_promotion",
    "minor_reach", "major_reach", "central_minor", "protected_piece", "loose_officer",
    "traitor", "traitor_value", "traitor_beyond_reach", "officer_beside_own_traitor",
    "king_without_flight", "king_with_one_flight", "king_flights", "king_shelter", "king_rank",
    "king_zone_attacked", "king_zone_weak", "safe_checks", "safe_checks_when_cramped",
    "king_near_traitor", "king_near_hostile_traitor", "traitor_steps_from_king", "traitor_a_step_from_king",
    "traitor_near_cramped_king", "traitor_near_poor_king", "hunted_king_cornered", "hunted_king_approached",
)
PURSE: Final = (
    "reserve_pawn", "reserve_knight", "reserve_bishop", "reserve_rook", "reserve_queen", "reserve_king",
    "anything_to_drop", "officer_to_drop", "reserve_beyond_2", "money", "money_beyond_7", "money_beyond_14",
)
TACTICS: Final = (
    "tempo", "can_capture", "best_capture", "second_capture", "worst_threat", "second_threat",
    "threat_beside_capture", "check", "threat_in_check", "check_without_flight", "mated", "must_flip",
    "share_of_force",
)
# fmt: on

# In pawns, for exchanges only. The king is one of two.
_EXCHANGE: Final = (1, 3, 3, 5, 9, 8)
_TWO_KINGS: Final = (0,) * 17
_OFF_CENTER: Final = tuple(abs(square % 8 - 3.5) + abs(square // 8 - 3.5) for square in range(64))


def purse_features(purse: tuple[int, ...]) -> Features:
    """Of a reserve followed by the money."""
    *reserve, money = purse
    size = sum(reserve)
    extras = (size > 0, size > reserve[PAWN], max(0, size - 2), money, max(0, money - 7), max(0, money - 14))
    return (*reserve, *extras)


def board_features(position: Position) -> tuple[Features, Features, Features] | None:
    """ARMY for the mover and for the other player, and TACTICS. None if the mover can take the last king."""
    color, us, them, traitor, owner, value = position
    occupied = us[PIECES] | them[PIECES]
    our_last = 0 if us[KING] & us[KING] - 1 else us[KING]
    their_last = 0 if them[KING] & them[KING] - 1 else them[KING]
    beside_traitor = TRAITOR_ATTACKS[traitor]
    our_traitor, their_traitor = (beside_traitor, 0) if owner == color else (0, beside_traitor)
    ours = _attacks(us, color, occupied, our_traitor)
    if ours[6] & their_last:
        return None
    # Seen through our king, which cannot hide behind itself.
    theirs = _attacks(them, 1 - color, occupied ^ our_last, their_traitor)

    targets = them[PIECES] & ours[6]
    check = no_flight = mated = must_flip = False
    can_flip = us[MONEY] >= value
    if theirs[6] & our_last:
        check = True
        flights = KING_ATTACKS[our_last.bit_length() - 1] & ~us[PIECES] & ~theirs[6]
        answers = _answers_to_check(position, ours[5] | our_traitor)
        if their_traitor & our_last:
            must_flip = not flights
            answers = answers if can_flip else 0
        targets &= answers | flights
        no_flight = not flights
        mated = no_flight and not answers
    capture, second_capture = _gains(them, targets, ours, theirs, our_traitor) if targets else (0, 0)
    exposed = us[PIECES] & theirs[6] & ~our_last
    threat, second_threat = _gains(us, exposed, theirs, ours, their_traitor) if exposed else (0, 0)
    our_force, their_force = _force(us), _force(them)
    tactics = (
        1,
        capture > 0,
        capture,
        second_capture,
        threat,
        second_threat,
        min(threat, capture),
        check,
        threat if check and not capture else 0,
        no_flight,
        mated,
        must_flip,
        (our_force - their_force) / (our_force + their_force + 12),
    )
    return (
        _army(position, color, us, them, ours, theirs, their_force > 2 * our_force + 4),
        _army(position, 1 - color, them, us, theirs, ours, our_force > 2 * their_force + 4),
        tactics,
    )


def _force(side: Side) -> int:
    """The officers on the board and in reserve, in pawns."""
    minors = (side[KNIGHT] | side[BISHOP]).bit_count() + side[RESERVE + KNIGHT] + side[RESERVE + BISHOP]
    rooks = side[ROOK].bit_count() + side[RESERVE + ROOK]
    return 3 * minors + 5 * rooks + 9 * (side[QUEEN].bit_count() + side[RESERVE + QUEEN])


def _attacks(side: Side, color: int, occupied: int, traitor: int) -> _Attacks:
    # The loops over bits are written out: this is where a search spends its time.
    every = by_pawns = pawn_attacks(side[PAWN], color)
    twice = by_knights = by_bishops = by_rooks = by_queens = 0
    _, knights, bishops, rooks, queens, kings = side[:PIECES]
    officers = knights | bishops | rooks | queens
    while officers:
        square = officers.bit_length() - 1
        bit = 1 << square
        officers ^= bit
        if bit & knights:
            reach = KNIGHT_ATTACKS[square]
            by_knights |= reach
        elif bit & bishops:
            reach = BISHOP_ATTACKS[square][occupied & BISHOP_LINES[square]]
            by_bishops |= reach
        else:
            reach = ROOK_ATTACKS[square][occupied & ROOK_LINES[square]]
            if bit & rooks:
                by_rooks |= reach
            else:
                reach |= BISHOP_ATTACKS[square][occupied & BISHOP_LINES[square]]
                by_queens |= reach
        twice |= every & reach
        every |= reach
    reach = KING_ATTACKS[kings.bit_length() - 1] | traitor
    if kings & kings - 1:
        for square in squares_in(kings):
            reach |= KING_ATTACKS[square]
    return (
        by_pawns,
        by_knights,
        by_bishops,
        by_rooks,
        by_queens,
        every,
        every | reach,
        twice | every & reach,
    )


def _answers_to_check(position: Position, guarded: int) -> int:
    """Where the mover can take or block the checking piece; everywhere if only the traitor checks."""
    color, us, them = position[:3]
    occupied = us[PIECES] | them[PIECES]
    king = us[KING].bit_length() - 1
    checkers = (
        pawn_attacks(us[KING], color) & them[PAWN]
        | KNIGHT_ATTACKS[king] & them[KNIGHT]
        | BISHOP_ATTACKS[king][occupied & BISHOP_LINES[king]] & (them[BISHOP] | them[QUEEN])
        | ROOK_ATTACKS[king][occupied & ROOK_LINES[king]] & (them[ROOK] | them[QUEEN])
        | KING_ATTACKS[king] & them[KING]
    )
    if checkers.bit_count() != 1:
        return 0 if checkers else -1
    blocks = guarded & ~pawn_attacks(us[PAWN], color) | pawn_steps(us[PAWN], color)
    for kind in range(PIECES):
        if us[RESERVE + kind]:
            blocks |= DROP_ZONES[color][kind]
    return checkers & guarded | BETWEEN[king].get(checkers.bit_length() - 1, 0) & blocks


def _gains(victim: Side, targets: int, attack: _Attacks, defence: _Attacks, traitor: int) -> tuple[int, int]:
    """What the best two captures win, with one recapture counted."""
    best = second = 0
    # A king cannot take back on a square that is attacked twice.
    free = traitor | ~defence[6] | attack[7] & ~defence[5]
    for kind in range(PIECES):
        hit = targets & victim[kind]
        while hit:
            bit = hit & -hit
            hit ^= bit
            gain = _EXCHANGE[kind]
            if not bit & free:
                attacker = PAWN
                while attacker < KING and not attack[attacker] & bit:
                    attacker += 1
                gain -= _EXCHANGE[attacker] if attacker < KING else gain
            if gain > second:
                best, second = (gain, best) if gain > best else (best, gain)
    return best, second


def _army(
    position: Position, color: int, us: Side, them: Side, ours: _Attacks, theirs: _Attacks, hunted: bool
) -> Features:
    pawns, knights, bishops, rooks, queens, kings, pieces = us[:RESERVE]
    traitor, owner, value = position[3:]
    ranks = RANKS[color]
    occupied = pieces | them[PIECES]
    officers = pieces ^ pawns ^ kings
    room = ~(pieces | theirs[PAWN])
    owns = owner == color
    far_pawns = pawns & (ranks[5] | ranks[6])
    army = (
        pawns.bit_count(),
        knights.bit_count(),
        bishops.bit_count(),
        rooks.bit_count(),
        queens.bit_count(),
        kings & kings - 1 > 0,
        (pawns & ranks[3]).bit_count(),
        (pawns & ranks[4]).bit_count(),
        (far_pawns & ranks[5]).bit_count(),
        (far_pawns & ranks[6]).bit_count(),
        far_pawns and (pawn_steps(far_pawns, color) & ~(occupied | theirs[6])).bit_count(),
        ((ours[KNIGHT] | ours[BISHOP]) & room).bit_count(),
        ((ours[ROOK] | ours[QUEEN]) & room).bit_count(),
        ((knights | bishops) & CENTER).bit_count(),
        ((pieces ^ kings) & ours[6]).bit_count(),
        (officers & ~ours[6]).bit_count(),
        owns,
        owns and value,
        owns and them[MONEY] < value,
        owns and officers & TRAITOR_ATTACKS[traitor] > 0,
    )
    if kings & kings - 1:
        return army + _TWO_KINGS
    king = kings.bit_length() - 1
    zone = KING_ATTACKS[king]
    flights = (zone & ~(pieces | theirs[6])).bit_count()
    diagonals = BISHOP_ATTACKS[king][occupied & BISHOP_LINES[king]]
    lines = ROOK_ATTACKS[king][occupied & ROOK_LINES[king]]
    checks = (
        KNIGHT_ATTACKS[king] & theirs[KNIGHT]
        | diagonals & theirs[BISHOP]
        | lines & theirs[ROOK]
        | (diagonals | lines) & theirs[QUEEN]
    )
    checks = min(3, (checks & ~(them[PIECES] | ours[5]) & (~zone | theirs[7])).bit_count())
    steps = TRAITOR_DISTANCE[traitor][king]
    nearness = 4 - steps if steps < 4 else 0
    return (
        *army,
        flights == 0,
        flights == 1,
        flights,
        (zone & pieces).bit_count(),
        7 - (king >> 3) if color else king >> 3,
        (zone & theirs[6]).bit_count(),
        (zone & theirs[7] & ~ours[5]).bit_count(),
        checks,
        checks if flights < 3 else 0,
        nearness,
        0 if owns else nearness,
        steps,
        steps < 2,
        nearness if flights < 3 else 0,
        nearness if not owns and us[MONEY] < value else 0,
        hunted and _OFF_CENTER[king] - flights,
        hunted and 7 - KING_DISTANCE[king][them[KING].bit_length() - 1],
    )
