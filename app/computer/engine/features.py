"""Computes the evaluation's features. Each is a number with a weight in `weights.json`."""

from typing import Final, NamedTuple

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


class _Attacks(NamedTuple):
    """Holds the squares that one side attacks. The first five fields can be indexed by kind."""

    by_pawns: int
    by_knights: int
    by_bishops: int
    by_rooks: int
    by_queens: int
    # This is the union of those five, so it leaves out the kings and the traitor.
    without_king: int
    by_any: int
    twice: int


# These tuples name the weights, in the order in which the functions below return the features. An officer is
# a knight, bishop, rook or queen. A king is hunted when the other side has twice the force.
# fmt: off
_PIECES: Final = (
    "pawn", "knight", "bishop", "rook", "queen", "second_king",
    "pawn_on_rank_4", "pawn_on_rank_5", "pawn_on_rank_6", "pawn_on_rank_7", "free_pawn_near_promotion",
    "minor_reach", "major_reach", "central_minor", "protected_piece", "loose_officer",
    "traitor", "traitor_value", "traitor_beyond_reach", "officer_beside_own_traitor",
)
_LAST_KING: Final = (
    "king_without_flight", "king_with_one_flight", "king_flights", "king_shelter", "king_rank",
    "king_zone_attacked", "king_zone_weak", "safe_checks", "safe_checks_when_cramped",
    "king_near_traitor", "king_near_hostile_traitor", "traitor_steps_from_king", "traitor_a_step_from_king",
    "traitor_near_cramped_king", "traitor_near_poor_king", "hunted_king_cornered", "hunted_king_approached",
)
SIDE: Final = _PIECES + _LAST_KING
HOLDINGS: Final = (
    "reserve_pawn", "reserve_knight", "reserve_bishop", "reserve_rook", "reserve_queen", "reserve_king",
    "anything_to_drop", "officer_to_drop", "reserve_beyond_2", "money", "money_beyond_7", "money_beyond_14",
)
TACTICS: Final = (
    "tempo", "can_capture", "best_capture", "second_capture", "worst_threat", "second_threat",
    "threat_beside_capture", "check", "threat_in_check", "check_without_flight", "mated", "must_flip",
    "share_of_force",
)
# fmt: on

# Each kind is worth this many pawns in an exchange. A king counts only while its owner has a second one.
_EXCHANGE: Final = (1, 3, 3, 5, 9, 8)
_TWO_KINGS: Final = (0,) * len(_LAST_KING)
_OFF_CENTER: Final = tuple(abs(square % 8 - 3.5) + abs(square // 8 - 3.5) for square in range(64))


def holdings_features(holdings: tuple[int, ...]) -> Features:
    """Returns the HOLDINGS features for the reserve's count of each kind, followed by the money."""
    *reserve, money = holdings
    size = sum(reserve)
    extras = (size > 0, size > reserve[PAWN], max(0, size - 2), money, max(0, money - 7), max(0, money - 14))
    return (*reserve, *extras)


def board_features(position: Position) -> tuple[Features, Features, Features] | None:
    """Returns the mover's SIDE, the opponent's SIDE and TACTICS, or None if the mover can win at once."""
    color, us, them, traitor, owner, value = position
    occupied = us[PIECES] | them[PIECES]
    our_last = 0 if us[KING] & us[KING] - 1 else us[KING]
    their_last = 0 if them[KING] & them[KING] - 1 else them[KING]
    beside_traitor = TRAITOR_ATTACKS[traitor]
    our_traitor, their_traitor = (beside_traitor, 0) if owner == color else (0, beside_traitor)
    ours = _attacks(us, color, occupied, our_traitor)
    if ours.by_any & their_last:
        return None
    # Our king is left out as a blocker, so that the squares behind it count as attacked.
    theirs = _attacks(them, 1 - color, occupied ^ our_last, their_traitor)

    targets = them[PIECES] & ours.by_any
    check = no_flight = mated = must_flip = False
    can_flip = us[MONEY] >= value
    if theirs.by_any & our_last:
        check = True
        flights = KING_ATTACKS[our_last.bit_length() - 1] & ~us[PIECES] & ~theirs.by_any
        answers = _answers_to_check(position, ours.without_king | our_traitor)
        if their_traitor & our_last:
            must_flip = not flights
            answers = answers if can_flip else 0
        targets &= answers | flights
        no_flight = not flights
        mated = no_flight and not answers
    capture, second_capture = _gains(them, targets, ours, theirs, our_traitor) if targets else (0, 0)
    exposed = us[PIECES] & theirs.by_any & ~our_last
    threat, second_threat = _gains(us, exposed, theirs, ours, their_traitor) if exposed else (0, 0)
    our_force, their_force = _force(us), _force(them)
    tactics = (
        1,  # tempo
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
        _side_features(position, color, us, them, ours, theirs, their_force > 2 * our_force + 4),
        _side_features(position, 1 - color, them, us, theirs, ours, our_force > 2 * their_force + 4),
        tactics,
    )


def _force(side: Side) -> int:
    """Returns the worth of the officers on the board and in reserve, in pawns."""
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
    twice |= every & reach
    return _Attacks(by_pawns, by_knights, by_bishops, by_rooks, by_queens, every, every | reach, twice)


def _answers_to_check(position: Position, guarded: int) -> int:
    """Returns the squares on which the mover can take or block a check; all if only the traitor checks."""
    color, us, them = position.color, position.us, position.them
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
    """Returns what the best two captures win, with one recapture counted."""
    best = second = 0
    # A king cannot take back on a square that is attacked twice.
    free = traitor | ~defence.by_any | attack.twice & ~defence.without_king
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


def _side_features(
    position: Position, color: int, us: Side, them: Side, ours: _Attacks, theirs: _Attacks, hunted: bool
) -> Features:
    pawns, knights, bishops, rooks, queens, kings, pieces = us[:RESERVE]
    traitor, value = position.traitor, position.traitor_value
    ranks = RANKS[color]
    occupied = pieces | them[PIECES]
    officers = pieces ^ pawns ^ kings
    safe_from_pawns = ~(pieces | theirs.by_pawns)
    owns_traitor = position.traitor_owner == color
    has_two_kings = kings & kings - 1 > 0
    far_pawns = pawns & (ranks[6] | ranks[7])
    free_pawns = far_pawns and (pawn_steps(far_pawns, color) & ~(occupied | theirs.by_any)).bit_count()
    of_pieces = (
        pawns.bit_count(),
        knights.bit_count(),
        bishops.bit_count(),
        rooks.bit_count(),
        queens.bit_count(),
        has_two_kings,
        (pawns & ranks[4]).bit_count(),
        (pawns & ranks[5]).bit_count(),
        (pawns & ranks[6]).bit_count(),
        (pawns & ranks[7]).bit_count(),
        free_pawns,
        ((ours.by_knights | ours.by_bishops) & safe_from_pawns).bit_count(),  # minor_reach
        ((ours.by_rooks | ours.by_queens) & safe_from_pawns).bit_count(),  # major_reach
        ((knights | bishops) & CENTER).bit_count(),  # central_minor
        ((pieces ^ kings) & ours.by_any).bit_count(),  # protected_piece
        (officers & ~ours.by_any).bit_count(),  # loose_officer
        owns_traitor,
        owns_traitor and value,
        owns_traitor and them[MONEY] < value,  # traitor_beyond_reach
        owns_traitor and officers & TRAITOR_ATTACKS[traitor] > 0,  # officer_beside_own_traitor
    )
    if has_two_kings:
        return of_pieces + _TWO_KINGS
    king = kings.bit_length() - 1
    zone = KING_ATTACKS[king]
    flights = (zone & ~(pieces | theirs.by_any)).bit_count()
    is_cramped = flights < 3
    diagonals = BISHOP_ATTACKS[king][occupied & BISHOP_LINES[king]]
    lines = ROOK_ATTACKS[king][occupied & ROOK_LINES[king]]
    checks = (
        KNIGHT_ATTACKS[king] & theirs.by_knights
        | diagonals & theirs.by_bishops
        | lines & theirs.by_rooks
        | (diagonals | lines) & theirs.by_queens
    )
    safe_checks = min(3, (checks & ~(them[PIECES] | ours.without_king) & (~zone | theirs.twice)).bit_count())
    traitor_steps = TRAITOR_DISTANCE[traitor][king]
    near_traitor = 4 - traitor_steps if traitor_steps < 4 else 0
    return (
        *of_pieces,
        flights == 0,
        flights == 1,
        flights,
        (zone & pieces).bit_count(),  # king_shelter
        7 - king // 8 if color else king // 8,  # king_rank
        (zone & theirs.by_any).bit_count(),  # king_zone_attacked
        (zone & theirs.twice & ~ours.without_king).bit_count(),  # king_zone_weak
        safe_checks,
        is_cramped and safe_checks,
        near_traitor,
        not owns_traitor and near_traitor,
        traitor_steps,
        traitor_steps < 2,
        is_cramped and near_traitor,
        not owns_traitor and us[MONEY] < value and near_traitor,
        hunted and _OFF_CENTER[king] - flights,
        hunted and 7 - KING_DISTANCE[king][them[KING].bit_length() - 1],
    )
