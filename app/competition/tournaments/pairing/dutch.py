"""Pairs by FIDE's Dutch system, with the library gacrux. A large round is slow, so it needs a worker."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any

from .draw import Draw, Meeting

_POINTS = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0)}
_SCORES = {**_POINTS, "F": "W", "H": "D", "P": "W", "A": "D", "U": "Z"}


def dutch_round(
    players: int, present: Collection[int], history: Sequence[Meeting], index: int, rounds: int
) -> Draw | None:
    """Pairs the round with this index, from 0. Returns None if the rules allow no pairing."""
    # The library is imported here, so that only the worker pays for it.
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    tournament = as_chess_json(players, present, history, index, rounds)
    options = {"experimental": [], "verbose": 0}
    try:
        brackets = pairing_dutch(tournament, index + 1, options).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((it["board"], it["w"] - 1, it["b"] - 1) for each in brackets for it in each["pairs"])
    bye = next((white for _, white, black in pairs if black < 0), None)
    return Draw([(white, black) for _, white, black in pairs if black >= 0], bye)


def as_chess_json(
    players: int, present: Collection[int], history: Sequence[Meeting], index: int, rounds: int
) -> dict[str, Any]:
    """Returns the library's form of a tournament, which numbers players and rounds from 1."""
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": rounds,
        "currentRound": index + 1,
        "topColor": "w",
        "scoreSystem": {"game": _SCORES},
        "competitors": [
            {"cid": each + 1, "rank": each + 1, "random": each + 1, "present": each in present}
            for each in range(players)
        ],
        "gameList": [_game(meeting) for meeting in history],
        # FIDE would pair two players again if their game was not played.
        "prohibited": [
            {"firstRound": 1, "lastRound": rounds, "competitors": [each.white + 1, each.black + 1]}
            for each in history
            if each.black is not None and not each.played
        ],
    }


def _game(meeting: Meeting) -> dict[str, Any]:
    white, black = (("L" if meeting.played else "Z", "D", "W")[points] for points in meeting.half_points)
    return {
        "round": meeting.round + 1,
        "white": {"cid": meeting.white + 1, "result": "P" if meeting.black is None else white},
        "black": None if meeting.black is None else {"cid": meeting.black + 1, "result": black},
        # A bye is marked as played, which is how the library tells it from a win by forfeit.
        "played": meeting.played or meeting.black is None,
    }
