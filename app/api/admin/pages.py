"""The pages that only show: the overview, the list, one game, its replay and the audit log."""

from dataclasses import replace

from fastapi import APIRouter, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from app.admin.listing import Page, row_of
from app.admin.queries.finding import MAX_MESSAGES_SEARCHED
from app.admin.search import CHOICES, CRITERIA, MAX_TEXT_LENGTH, without_link
from app.admin.timeline import by_turn
from app.api.dependencies import GamesDep
from app.api.frontend.house_rules import house_rules_in_words
from app.api.frontend.words import language_of
from app.api.pages.site import TABLE_STYLES
from app.api.routes.ratings import RatingsDep
from app.games.model.refusal import Refusal

from .access import AdminDep, current_session
from .api import AUDIT_PAGE_SIZE, AuditId
from .charts import charts_of
from .rendering import PageRoute, admin_page, sentence, wording_for

router = APIRouter(route_class=PageRoute, dependencies=[Depends(current_session)])


@router.get("")
async def overview(request: Request, admin: AdminDep) -> Response:
    figures = await admin.overview()
    return admin_page(request, "overview", figures=figures, charts=charts_of(figures, wording_for(request)))


@router.get("/games")
async def list_games(request: Request, admin: AdminDep) -> Response:
    given = dict(request.query_params)
    given.pop("done", None)
    given.pop("language", None)
    if given.get("from") or given.get("to"):
        given.setdefault("zone", str(wording_for(request).zone))
    problem = None
    try:
        page = await admin.find(admin.search(given))
    except Refusal as refusal:
        page, problem = Page([], None, None), sentence(request, refusal)
    given["q"] = without_link(given.get("q", "")[:MAX_TEXT_LENGTH])
    return admin_page(
        request,
        "games/games",
        422 if problem else 200,
        criteria={name: given[name] for name in CRITERIA if given.get(name)},
        rows=page.rows,
        page=page,
        problem=problem,
        choices=CHOICES,
        messages_searched=MAX_MESSAGES_SEARCHED,
    )


@router.get("/games/{game_id}")
async def show_game(
    request: Request, admin: AdminDep, games: GamesDep, ratings: RatingsDep, game_id: str
) -> Response:
    details = await admin.details(game_id)
    if details.get("view", {}).get("rated"):
        details["rated"] = await ratings.in_game(game_id)
    audit = await admin.audit(AUDIT_PAGE_SIZE, game_id=game_id)
    presence = await games.presence_of(await games.get(game_id, even_damaged=True))
    context = details | {"audit": audit, "presence": presence, "turns": by_turn(details["timeline"])}
    chosen = house_rules_in_words(language_of(request), details.get("view", {}).get("options", {}))
    context |= {"house_rules": chosen, "words": replace(wording_for(request), house_rules=tuple(chosen))}
    # A long game has thousands of rows, and the players must not wait for them.
    return await run_in_threadpool(admin_page, request, "games/game", now=games.now(), **context)


@router.get("/games/{game_id}/replay")
async def show_replay(request: Request, games: GamesDep, game_id: str) -> Response:
    game = await games.get(game_id)
    if game.started_at is None:
        raise Refusal("not_started", "the game has not started, so it has no replay")
    return admin_page(request, "games/replay", game=row_of(game), table_styles=TABLE_STYLES)


@router.get("/audit")
async def show_audit(request: Request, admin: AdminDep, before: AuditId = None) -> Response:
    audit = await admin.audit(AUDIT_PAGE_SIZE + 1, before=before)
    shown = audit[:AUDIT_PAGE_SIZE]
    older = shown[-1]["id"] if len(audit) > len(shown) else None
    return admin_page(request, "audit", audit=shown, before=before, older=older)
