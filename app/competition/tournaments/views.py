"""Builds the views of a tournament. They are the same for anyone who has its link."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import cast

from app.games.model.clocks import fixture_wait
from app.games.model.events import ResultView
from app.games.model.game import Ending, Game
from app.games.transitions.endings import result_json
from app.games.views.view import clock_of
from app.games.views.wire import ServerTime
from app.players.identity.wire import PublicPlayer
from app.rules import options_to_json
from app.rules.model.material import COLOR_NAMES
from app.rules.positions.json_form import board_by_square, traitor_of

from .model import MAX_PLAYERS, Entrant, Pairing, Result, Round, Tournament
from .wire import (
    BoardView,
    EntrantView,
    PairingView,
    RoundView,
    StandingView,
    TournamentSummary,
    TournamentView,
)


def summary_of(tournament: Tournament) -> TournamentSummary:
    terms, count = tournament.terms, len(tournament.entrants)
    summary: TournamentSummary = {
        "id": tournament.id,
        "name": terms.name,
        "status": tournament.status,
        "system": terms.system,
        "time_control": terms.control.as_json(),
        "created_at": tournament.created_at,
        "player_count": count,
        "round": len(tournament.rounds),
        "round_count": tournament.round_count,
    }
    can_join = tournament.takes_players and count < MAX_PLAYERS[terms.system]
    flags = {"can_join": can_join, "double": terms.double, "rated": terms.is_rated, "public": terms.public}
    times = {
        "starts_at": terms.starts_at,
        "started_at": tournament.started_at,
        "ended_at": tournament.ended_at,
    }
    summary |= cast(TournamentSummary, {name: time for name, time in times.items() if time})
    return cast(TournamentSummary, summary | {name: True for name, is_set in flags.items() if is_set})


def winners_of(tournament: Tournament) -> list[Entrant]:
    places = tournament.leaders() if tournament.winners is None else tournament.winners
    return [tournament.entrants[place] for place in places]


def entrant_views(entrants: Iterable[Entrant], players: Mapping[str, PublicPlayer]) -> list[EntrantView]:
    views, seen = [_entrant(entrant, players.get(entrant.id)) for entrant in entrants], Counter[object]()
    for view in views:
        seen[called := (view["name"], view.get("computer"), view.get("erased"))] += 1
        if seen[called] > 1:
            view["namesake"] = seen[called]
    return views


def view_of(tournament: Tournament, players: Mapping[str, PublicPlayer], time: ServerTime) -> TournamentView:
    terms, ids = tournament.terms, [entrant.id for entrant in tournament.entrants]
    view = cast(TournamentView, {**summary_of(tournament), **time})
    view["version"], view["options"] = tournament.seq, options_to_json(terms.options)
    view["pause"], view["forfeit_after"] = terms.pause, fixture_wait(terms.control) // 1000
    view["max_players"] = MAX_PLAYERS[terms.system]
    view["players"] = entrant_views(tournament.entrants, players)
    view["rounds"] = [_round(each, ids) for each in tournament.rounds]
    view["standings"] = _standings(tournament, ids)
    if tournament.organiser in players:
        view["organiser"] = players[tournament.organiser]
    if tournament.status == "playing" and tournament.possible_rounds < tournament.round_count:
        view["possible_rounds"] = tournament.possible_rounds
    if terms.rounds:
        view["planned_rounds"] = terms.rounds
    if tournament.paused:
        view["paused"] = True
    if tournament.due is not None:
        view["next_round_at"] = tournament.due
    if tournament.ended_early:
        view["ended_early"] = tournament.ended_early
    if terms.description:
        view["description"] = terms.description
    if tournament.gathers_since is not None:
        view["gathering"] = True
    return view


def _entrant(entrant: Entrant, player: PublicPlayer | None) -> EntrantView:
    view = cast(EntrantView, {"id": entrant.id, "name": "", **(player or {})})
    if entrant.computer:
        view["computer"] = entrant.computer
    elif player is None:
        view["erased"] = True
    if entrant.withdrawn:
        view["withdrawn"] = entrant.withdrawn
    return view


def _round(each: Round, ids: list[str]) -> RoundView:
    view: RoundView = {"pairings": [_pairing(pairing, ids) for pairing in each.pairings]}
    return view if each.bye is None else {**view, "bye": ids[each.bye]}


def _result(result: Result) -> ResultView:
    return result_json(Ending(result.reason, result.winner))


def _pairing(pairing: Pairing, ids: list[str]) -> PairingView:
    view: PairingView = {"white": ids[pairing.players[0]], "black": ids[pairing.players[1]]}
    if pairing.game:
        view["game"] = pairing.game
    if pairing.result:
        counted = pairing.correction or pairing.result
        view["result"] = _result(counted)
        view["points"] = {name: half / 2 for name, half in zip(COLOR_NAMES, counted.half_points, strict=True)}
        if pairing.correction:
            view["original"] = _result(pairing.result)
    if pairing.deleted:
        view["deleted"] = True
    return view


def _standings(tournament: Tournament, ids: list[str]) -> list[StandingView]:
    swiss = tournament.terms.system == "swiss"

    def row(place: int, rank: int, points: float, buchholz: float, berger: float) -> StandingView:
        view = StandingView(player=ids[place], rank=rank, points=points, sonneborn_berger=berger)
        return {**view, "buchholz": buchholz} if swiss else view

    return [row(*each) for each in tournament.standings()]


def board_of(game: Game) -> BoardView:
    view: BoardView = {
        "id": game.id,
        "board": board_by_square(game.state.board),
        "traitor": traitor_of(game.state),
        "turn_number": game.turn_number,
        "awaited": [COLOR_NAMES[color] for color in game.awaited],
    }
    if game.clock:
        view["clock"] = clock_of(game.clock)
    if game.fixture and game.fixture.due and not game.result:
        view["forfeit_at"] = game.fixture.due
    if game.status == "waiting":
        view["waiting"] = True
    return view
