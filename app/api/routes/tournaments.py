"""Serves the JSON API of tournaments."""

import asyncio
from functools import partial
from typing import Annotated, Literal, Self, TypedDict

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from msgspec.structs import replace
from pydantic import AfterValidator, Field, model_validator

from app.api import limits
from app.api.addresses import base_url, client_address
from app.api.dependencies import CalculatorDep, CallerDep, LimiterDep, Me, service
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.api.schemas import (
    Body,
    ClockSetting,
    HouseRules,
    Level,
    Name,
    RequestId,
    Token,
    clean_message,
    rules_of,
)
from app.competition.tournaments import entries, progress
from app.competition.tournaments.exports import calendar_file, table_csv
from app.competition.tournaments.model import (
    MAX_DESCRIPTION_LENGTH,
    MAX_SWISS_ROUNDS,
    PAGE,
    Result,
    System,
    Terms,
    Tournament,
)
from app.competition.tournaments.service import Tournaments
from app.competition.tournaments.wire import Boards, TournamentLists, TournamentView
from app.games.model.game import MIN_RATED_SECONDS
from app.games.model.refusal import Refusal
from app.games.transitions import fixtures
from app.games.transitions.seating import new_token
from app.players.identity.model import Player
from app.rules import BLACK, WHITE
from app.rules.model.material import COLORS, ColorName
from app.rules.model.options import NO_HOUSE_RULES

from .games import Version

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"], responses=REFUSALS)

_CORRECTIONS = {
    "white": Result("corrected", WHITE),
    "black": Result("corrected", BLACK),
    "draw": Result("corrected_draw"),
    "none": Result("corrected"),
}

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,16}$")]


def _text(text: str) -> str:
    return clean_message(text).replace("\r\n", "\n") if text.strip() else ""


class NewTournament(Body):
    """`rounds` is for a Swiss, and `double` has a round robin played twice. `public` lists it in the lobby.

    A request that is repeated with the same `token` makes no second tournament.
    """

    name: Name
    system: System
    clock: ClockSetting
    rounds: Annotated[int, Field(ge=1, le=MAX_SWISS_ROUNDS)] | None = None
    double: bool = False
    pause: Annotated[int, Field(ge=0, le=3600, description="Seconds between rounds")] = 60
    options: HouseRules | None = None
    rated: bool = False
    public: bool = False
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION_LENGTH), AfterValidator(_text)] = ""
    starts_at: Annotated[int | None, Field(ge=0, lt=2**53, description="Milliseconds since 1970")] = None
    previous: Annotated[Id | None, Field(description="Your earlier tournament that this one repeats")] = None
    token: Token | None = None

    def terms(self) -> Terms:
        options = rules_of(self.options.root if self.options else {}, None)
        problems = {
            "name: a tournament needs one": not self.name,
            "rounds: only a Swiss has a number of rounds": self.rounds and self.system != "swiss",
            "double: only a round robin can be double": self.double and self.system == "swiss",
            "rated: a rated tournament needs the standard rules": self.rated and options != NO_HOUSE_RULES,
            f"rated: a rated tournament needs at least {MIN_RATED_SECONDS} s on the clock": (
                self.rated and not self.clock.time_control().can_be_rated
            ),
        }
        if found := [problem for problem, holds in problems.items() if holds]:
            raise Refusal("invalid_request", "; ".join(found))
        control, rounds = self.clock.time_control(), self.rounds or 0
        terms = Terms(
            self.name, self.system, control, options, self.pause, rounds, self.double, self.rated, self.public
        )
        return replace(
            terms, description=self.description, starts_at=self.starts_at, previous=self.previous or ""
        )


class NewEntrant(Body):
    """Names either a level of the computer or a bot's id. A repeat with the same `token` adds nobody."""

    computer: Level | None = None
    bot: Id | None = None
    token: Token | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.computer is None) == (self.bot is None):
            raise ValueError("give either computer or bot")
        return self


class Removal(Body):
    player: Id


class Correction(Body):
    """Rounds and boards are counted from 1. With the winner `none`, neither player scores."""

    round: Annotated[int, Field(ge=1)]
    board: Annotated[int, Field(ge=1)]
    winner: Literal["white", "black", "draw", "none"]


class AddedTime(Body):
    """A repeat with the same `id` adds nothing. Without a `color`, both clocks get the time."""

    id: RequestId
    game: Id
    seconds: Annotated[int, Field(ge=1, le=14 * 24 * 3600)]
    color: ColorName | None = None


class CreatedTournament(TypedDict):
    id: str
    url: str


async def _limited(limiter: LimiterDep, me: Me) -> Player:
    limiter.spend(limits.TOURNAMENT_CHANGES, me.id)
    return me


TournamentsDep = Annotated[Tournaments, service("tournaments")]
Changer = Annotated[Player, Depends(_limited)]


def _version(tournament: Tournament) -> Response:
    return JsonResponse({"version": tournament.seq})


def _download(name: str) -> dict[str, str]:
    return {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }


@router.post("", status_code=201, responses=answering(CreatedTournament, 201))
async def create_tournament(
    request: Request, tournaments: TournamentsDep, limiter: LimiterDep, me: Me, body: NewTournament
) -> Response:
    """Creates a tournament with the caller as its organiser, who plays only by joining it."""
    limiter.spend(limits.NEW_TOURNAMENTS, client_address(request))
    made = await tournaments.create(me, body.token or new_token(), body.terms())
    return JsonResponse({"id": made.id, "url": f"{base_url(request)}/{PAGE}{made.id}"}, 201)


@router.get("", responses=answering(TournamentLists))
async def list_tournaments(tournaments: TournamentsDep, caller: CallerDep) -> Response:
    """Lists the public tournaments that are not over, the caller's own, and the winners of past ones."""
    return JsonResponse(await tournaments.lists(caller.player))


@router.get("/{tournament_id}", responses=answering(TournamentView))
async def get_tournament(tournaments: TournamentsDep, tournament_id: str) -> Response:
    """Shows the tournament with its players, rounds and standings."""
    return JsonResponse(await tournaments.following.encoded_view(tournament_id))


@router.get("/{tournament_id}/boards", responses=answering(Boards))
async def get_boards(tournaments: TournamentsDep, tournament_id: str) -> Response:
    """Shows the games of the latest round, without any card."""
    return JsonResponse(await tournaments.following.boards(tournament_id))


@router.get(
    "/{tournament_id}/table.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def export_table(
    tournaments: TournamentsDep, calculator: CalculatorDep, tournament_id: str
) -> Response:
    """Gives the standings and every round as a CSV file."""
    view = msgspec.json.encode(await tournaments.following.encoded_view(tournament_id))
    headers = _download(f"tournament-{tournament_id}.csv")
    return Response(await calculator.run(table_csv, view), media_type="text/csv", headers=headers)


@router.get(
    "/{tournament_id}/calendar.ics",
    response_class=Response,
    responses={200: {"content": {"text/calendar": {}}}},
)
async def export_date(request: Request, tournaments: TournamentsDep, tournament_id: str) -> Response:
    """Gives the tournament's date as a calendar file, with a reminder."""
    tournament = await tournaments.get(tournament_id)
    content = await asyncio.to_thread(calendar_file, tournament, f"{base_url(request)}/{PAGE}{tournament.id}")
    return Response(content, media_type="text/calendar", headers=_download(f"tournament-{tournament.id}.ics"))


@router.get(
    "/{tournament_id}/records.jsonl",
    response_class=Response,
    responses={200: {"content": {"application/x-ndjson": {}}}},
)
async def export_records(
    request: Request, tournaments: TournamentsDep, limiter: LimiterDep, tournament_id: str
) -> Response:
    """Gives the records of the finished games, one on each line."""
    tournament = await tournaments.get(tournament_id)
    games = sum(len(each.pairings) for each in tournament.rounds)
    limiter.spend(limits.REPLAYS, client_address(request), games // 4)
    lines, headers = tournaments.records(tournament), _download(f"tournament-{tournament.id}.jsonl")
    return StreamingResponse(lines, media_type="application/x-ndjson", headers=headers)


@router.post("/{tournament_id}/join", responses=answering(Version))
async def join_tournament(tournaments: TournamentsDep, tournament_id: str, me: Changer) -> Response:
    """Enters your player, or brings them back after a withdrawal."""
    return _version(await tournaments.join(tournament_id, me))


@router.post("/{tournament_id}/withdraw", responses=answering(Version))
async def withdraw(tournaments: TournamentsDep, tournament_id: str, me: Changer) -> Response:
    """Withdraws the caller. A game that has not begun is forfeited, and a running one is played out."""
    return _version(await tournaments.withdraw(tournament_id, me))


@router.post("/{tournament_id}/start", responses=answering(Version))
async def start_tournament(tournaments: TournamentsDep, tournament_id: str, me: Changer) -> Response:
    """Lets the organiser start the tournament. The answer comes once the first round has begun."""
    return _version(await tournaments.start(tournament_id, me))


@router.post("/{tournament_id}/add", responses=answering(Version))
async def add_entrant(
    tournaments: TournamentsDep, tournament_id: str, me: Changer, body: NewEntrant
) -> Response:
    """Lets the organiser enter the computer or a bot."""
    if body.computer:
        token = body.token or new_token()
        return _version(await tournaments.add_computer(tournament_id, me, body.computer, token))
    return _version(await tournaments.add_bot(tournament_id, me, body.bot or ""))


@router.post("/{tournament_id}/remove", responses=answering(Version))
async def remove_entrant(
    tournaments: TournamentsDep, tournament_id: str, me: Changer, body: Removal
) -> Response:
    """Lets the organiser withdraw a player, who then cannot join again."""
    edit = partial(entries.withdraw, player_id=body.player, why="removed")
    return _version(await tournaments.organise(tournament_id, me, edit))


@router.post("/{tournament_id}/pause", responses=answering(Version))
async def pause_tournament(tournaments: TournamentsDep, tournament_id: str, me: Changer) -> Response:
    """Lets the organiser hold back the next round. A running round is played to its end."""
    return _version(await tournaments.organise(tournament_id, me, partial(progress.set_paused, paused=True)))


@router.post("/{tournament_id}/resume", responses=answering(Version))
async def resume_tournament(tournaments: TournamentsDep, tournament_id: str, me: Changer) -> Response:
    """Lets a paused tournament go on with its next round."""
    return _version(await tournaments.organise(tournament_id, me, partial(progress.set_paused, paused=False)))


@router.post("/{tournament_id}/correct", responses=answering(Version))
async def correct_result(
    tournaments: TournamentsDep, tournament_id: str, me: Changer, body: Correction
) -> Response:
    """Lets the organiser correct a result in the standings. The game and the ratings stay as they are."""
    result = _CORRECTIONS[body.winner]
    edit = partial(progress.correct, index=body.round - 1, board=body.board - 1, result=result)
    return _version(await tournaments.organise(tournament_id, me, edit))


@router.post("/{tournament_id}/time", responses=answering(Version))
async def add_time(tournaments: TournamentsDep, tournament_id: str, me: Changer, body: AddedTime) -> Response:
    """Lets the organiser add time to one clock of a game, or to both."""
    color = body.color and COLORS[body.color]
    add = partial(fixtures.add_time, request_id=body.id, seconds=body.seconds, color=color)
    return _version(await tournaments.change_game(tournament_id, me, body.game, add))


@router.post("/{tournament_id}/end", responses=answering(Version))
async def end_tournament(tournaments: TournamentsDep, tournament_id: str, me: Changer) -> Response:
    """Lets the organiser end the tournament early. Running games then count only by a correction."""
    return _version(await tournaments.end(tournament_id, me))
