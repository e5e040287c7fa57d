"""Lets the admin find, export and inspect games."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool

from app.admin.exports import EXPORTS
from app.admin.listing import Page, row_of
from app.admin.queries.finding import MAX_MESSAGES_SEARCHED
from app.admin.search import CHOICES, MAX_TEXT_LENGTH, Criteria, without_link
from app.admin.summary import summary_lines
from app.admin.timeline import abridged, turns_in_full
from app.api.addresses import base_url
from app.api.dependencies import CalculatorDep, GamesDep
from app.api.errors import invalid
from app.api.frontend.house_rules import house_rules_in_words
from app.api.frontend.words import language_of
from app.api.openapi import answering
from app.api.responses import JsonResponse, encoded_response
from app.api.routes.ratings import RatingsDep
from app.games.history.replay import History
from app.games.model.refusal import Refusal
from app.words import WORDS

from . import answers
from .access import AdminDep
from .overview import AUDIT_PAGE_SIZE
from .rendering import admin_page, sentence, wording_for
from .routing import AdminRoutes, admins_turn

routes = AdminRoutes()

CriteriaQuery = Annotated[Criteria, Query()]
# The search form and its links keep these parameters, and not those that choose a page.
_KEPT = {field.alias or name for name, field in Criteria.model_fields.items()} - {"limit", "after", "before"}


@routes.api.get("/games", responses=answering(answers.FoundGames))
async def list_games(admin: AdminDep, criteria: CriteriaQuery) -> Response:
    """Finds games. Give the answer's `next` as `after`, or its `previous` as `before`, for another page."""
    page = await admin.find(admin.search(criteria))
    optional = {"previous": page.previous, "next": page.next, "partial": page.partial}
    return JsonResponse({"games": page.rows} | {name: value for name, value in optional.items() if value})


@routes.pages.get("/games")
async def games_page(request: Request, admin: AdminDep) -> Response:
    """Validates the query here, so that a bad search comes back in its form to be corrected."""
    given = {name: value for name, value in request.query_params.items() if name not in ("done", "language")}
    if given.get("from") or given.get("to"):
        given.setdefault("zone", str(wording_for(request).zone))
    try:
        page, problem = await admin.find(admin.search(Criteria.model_validate(given))), None
    except ValidationError as error:
        refusal = invalid([each | {"loc": ("query", *each["loc"])} for each in error.errors()])
        page, problem = Page([], None, None), sentence(request, refusal)
    given["q"] = without_link(given.get("q", "")[:MAX_TEXT_LENGTH])
    return admin_page(
        request,
        "games/games",
        422 if problem else 200,
        criteria={name: value for name, value in given.items() if value and name in _KEPT},
        page=page,
        rows=page.rows,
        problem=problem,
        choices=CHOICES,
        messages_searched=MAX_MESSAGES_SEARCHED,
    )


@routes.api.get("/games.csv", response_class=StreamingResponse)
@routes.api.get("/games.jsonl", response_class=StreamingResponse)
async def export(request: Request, admin: AdminDep, criteria: CriteriaQuery) -> Response:
    """Exports all games that a search finds: as a CSV list, or the finished ones' records as JSON lines."""
    extension = request.url.path.rpartition(".")[2]
    kind = EXPORTS[extension]
    # The first batch is read before the answer begins, so that a refusal still gets its status.
    first = await admin.export(kind, admin.search(criteria))

    async def batches() -> AsyncIterator[str]:
        batch = first
        yield kind.head + batch.text
        while batch.rest:
            async with admins_turn(request):
                batch = await admin.export(kind, batch.rest)
            yield batch.text

    headers = {
        "Content-Disposition": f'attachment; filename="games.{extension}"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(batches(), media_type=kind.media_type, headers=headers)


@routes.api.get("/games/{game_id}", responses=answering(answers.InspectedGame))
async def show_game(admin: AdminDep, game_id: str) -> Response:
    """Returns a game with its timeline and a check of its log. A running game's cards are masked."""
    return JsonResponse(await admin.details(game_id))


@routes.pages.get("/games/{game_id}")
async def game_page(
    request: Request,
    admin: AdminDep,
    games: GamesDep,
    ratings: RatingsDep,
    game_id: str,
    turn: int | None = None,
) -> Response:
    details = await admin.details(game_id)
    if details.get("view", {}).get("rated"):
        details["rated"] = await ratings.in_game(game_id)
    audit = await admin.audit(AUDIT_PAGE_SIZE, game_id=game_id)
    presence = await games.presence_of(await games.get(game_id, even_damaged=True))
    in_full = turns_in_full(details["game"]["turn_number"], turn)
    context = details | {"audit": audit, "presence": presence, "in_full": in_full}
    context["turns"] = abridged(details["timeline"], in_full)
    chosen = house_rules_in_words(language_of(request), details.get("view", {}).get("options", {}))
    context |= {"house_rules": chosen, "words": replace(wording_for(request), house_rules=tuple(chosen))}
    # The admin copies the summary in the player's language, which need not be the page's.
    wordings = (
        [replace(wording_for(request), language=each) for each in WORDS] if "summary" in details else []
    )
    context["summaries"] = {each: summary_lines(details, each) for each in wordings}
    context["game_url"] = f"{base_url(request)}/g/{game_id}"
    # A long game has hundreds of rows, and the players must not wait while they are rendered.
    return await run_in_threadpool(admin_page, request, "games/game", now=games.now(), **context)


@routes.api.get("/games/{game_id}/history", responses=answering(History))
async def show_history(
    request: Request, admin: AdminDep, calculator: CalculatorDep, game_id: str
) -> Response:
    """Returns the steps of the game's replay. A running game's cards are masked."""
    return encoded_response(request, await calculator.run(await admin.history(game_id)))


@routes.pages.get("/games/{game_id}/replay")
async def replay_page(request: Request, games: GamesDep, game_id: str) -> Response:
    game = await games.get(game_id)
    if game.started_at is None:
        raise Refusal("not_started", "the game has not started, so it has no replay")
    return admin_page(request, "games/replay", game=row_of(game))
