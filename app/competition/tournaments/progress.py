"""Edits a tournament as it starts, begins its rounds, gets their results, and ends."""

from collections.abc import Mapping, Set

from msgspec.structs import replace

from app.games.model.game import Now
from app.games.model.refusal import Refusal
from app.games.transitions.seating import derive_id
from app.rules import BLACK, WHITE

from .entries import with_entrant
from .model import EarlyEnd, Pairing, Result, Round, Tournament
from .pairing.draw import Draw

FORFEITS_UNTIL_WITHDRAWN = 2


def settle(tournament: Tournament, now: Now) -> Tournament:
    """Follows every edit. It names the winners anew, since a result may be corrected after the end."""
    tournament = _go_on(tournament, now)
    return replace(tournament, winners=tournament.leaders()) if tournament.status == "over" else tournament


def _go_on(tournament: Tournament, now: Now) -> Tournament:
    """Once a round is complete, this ends the tournament or starts the countdown."""
    if tournament.status == "waiting" and not tournament.organiser:
        # Nobody is left who could start the tournament.
        return end_early(tournament, now, "organiser")
    if tournament.is_unseeded or tournament.status == "over" or tournament.open_pairings:
        return tournament
    if not tournament.rounds and tournament.started_at is None:
        tournament = replace(tournament, started_at=now.time)
    rounds = tournament.rounds
    if len(rounds) >= tournament.possible_rounds:
        return replace(tournament, status="over", ended_at=now.time, due=None, paused=False)
    if tournament.paused:
        return replace(tournament, due=None)
    if len(tournament.present) < 2 and all(each.withdrawn != "late" for each in tournament.entrants):
        return replace(tournament, due=now.play_time)
    if tournament.due is not None:
        return tournament
    after_games = bool(rounds) and any(pairing.game for pairing in rounds[-1].pairings)
    return replace(tournament, due=now.play_time + 1000 * tournament.terms.pause * after_games)


def start(tournament: Tournament, ratings: Mapping[str, float]) -> Tournament:
    """Starts the tournament. A Swiss is seeded by rating, and a round robin in the order of joining."""
    if not tournament.is_unseeded:
        return tournament
    if len(tournament.entrants) < 2:
        raise Refusal("too_few_players", "a tournament needs two players")
    started = replace(tournament, status="playing", gathers_since=None)
    if tournament.terms.system != "swiss":
        return started
    rated = (replace(each, rating=ratings.get(each.id, 0)) for each in tournament.entrants)
    seeded = sorted(rated, key=lambda each: -ratings.get(each.id, 0))
    terms = replace(tournament.terms, rounds=tournament.terms.rounds or max(3, tournament.possible_rounds))
    return replace(started, entrants=tuple(seeded), terms=terms)


def start_with(tournament: Tournament, ratings: Mapping[str, float], here: Set[str]) -> Tournament:
    """Starts with those who are `here`. A Swiss keeps a place for the others, and a round robin cannot."""
    entrants = tuple(
        each if each.computer or each.id in here else replace(each, withdrawn="late")
        for each in tournament.entrants
    )
    present = tuple(each for each in entrants if not each.withdrawn)
    if not tournament.is_unseeded or len(present) < 2:
        return tournament
    return start(
        replace(tournament, entrants=entrants if tournament.terms.system == "swiss" else present), ratings
    )


def begin_round(tournament: Tournament, draw: Draw, apart: Mapping[str, Set[str]]) -> Tournament:
    """Adds the drawn round. A round robin still pairs those who have withdrawn, who forfeit without a game.

    Two whom a block keeps `apart` play only if each has joined by themselves. Otherwise neither scores.
    """

    def pairing(board: int, players: tuple[int, int]) -> Pairing:
        present = [color for color in (WHITE, BLACK) if not tournament.entrants[players[color]].withdrawn]
        if len(present) < 2:
            return Pairing(players, result=Result("forfeit", *present))
        white, black = (tournament.entrants[place] for place in players)
        if (white.added or black.added) and black.id in apart.get(white.id, ()):
            return Pairing(players, result=Result("forfeit"))
        return Pairing(players, derive_id(f"{tournament.id}:{len(tournament.rounds)}:{board}"))

    begun = Round(tuple(pairing(*each) for each in enumerate(draw.boards)), draw.bye)
    return replace(tournament, rounds=(*tournament.rounds, begun), due=None)


def record(tournament: Tournament, game_id: str, result: Result, *, deleted: bool) -> Tournament:
    """Records a game's result. A pairing keeps its first, despite a repeat or a later deletion."""
    index, board, pairing = find_game(tournament, game_id)
    recorded = replace(pairing, result=pairing.result or result, deleted=pairing.deleted or deleted)
    tournament = _with_pairing(tournament, index, board, recorded)
    if pairing.result or result.reason != "forfeit":
        return tournament
    for color, place in enumerate(pairing.players):
        if color != result.winner:
            entrant = replace(tournament.entrants[place], forfeits=tournament.entrants[place].forfeits + 1)
            if entrant.forfeits >= FORFEITS_UNTIL_WITHDRAWN:
                entrant = replace(entrant, withdrawn=entrant.withdrawn or "absent")
            tournament = with_entrant(tournament, place, entrant)
    return tournament


def correct(tournament: Tournament, index: int, board: int, result: Result) -> Tournament:
    """Corrects a pairing's result. Giving the game's own result again takes the correction back."""
    if index >= len(tournament.rounds) or board >= len(tournament.rounds[index].pairings):
        raise Refusal("not_found", "there is no such round or board")
    pairing = tournament.rounds[index].pairings[board]
    if pairing.result is None:
        raise Refusal("game_running", "the game is not over")
    correction = None if result.half_points == pairing.result.half_points else result
    return _with_pairing(tournament, index, board, replace(pairing, correction=correction))


def set_paused(tournament: Tournament, *, paused: bool) -> Tournament:
    """Pauses or resumes. A running round is played to its end, and resuming starts the countdown anew."""
    tournament.require_not_over()
    if tournament.status == "waiting":
        raise Refusal("not_started", "the tournament has not started")
    return replace(tournament, paused=paused)


def end_early(tournament: Tournament, now: Now, why: EarlyEnd) -> Tournament:
    """Ends the tournament. Running games may go on, but count only if the organiser enters their result."""
    if tournament.status == "over":
        return tournament
    for pairing in tournament.open_pairings:
        tournament = record(tournament, pairing.game, Result("unfinished"), deleted=False)
    over = replace(tournament, status="over", ended_at=now.time, ended_early=why)
    return replace(over, due=None, paused=False, gathers_since=None)


def find_game(tournament: Tournament, game_id: str) -> tuple[int, int, Pairing]:
    """Returns the indexes of the game's round and board, and its pairing."""
    for index, each in reversed(list(enumerate(tournament.rounds))):
        for board, pairing in enumerate(each.pairings):
            if pairing.game == game_id != "":
                return index, board, pairing
    raise Refusal("not_found", "this tournament has no such game")


def _with_pairing(tournament: Tournament, index: int, board: int, pairing: Pairing) -> Tournament:
    rounds, pairings = list(tournament.rounds), list(tournament.rounds[index].pairings)
    pairings[board] = pairing
    rounds[index] = replace(rounds[index], pairings=tuple(pairings))
    return replace(tournament, rounds=tuple(rounds))
