"""Logging in and out in a browser."""

import re

from fastapi import APIRouter, Request, Response

from app.api.dependencies import GamesDep
from app.games.model.refusal import Refusal

from . import api
from .access import COOKIE, SESSION_SECONDS, Admin, Form, log_in
from .rendering import PageRoute, admin_page, desk, go_to, sentence

router = APIRouter(route_class=PageRoute)

# A page of the desk and nothing else, so that a crafted link cannot lead elsewhere after the login.
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9-]+)+(\?[!-~]*)?")


@router.get("/")
@router.get("/login")
async def to_the_desk(request: Request) -> Response:
    return go_to(request, "")


@router.post("/login")
async def login(request: Request, games: GamesDep, form: Form) -> Response:
    wanted = form.get("next", "")
    try:
        token = await log_in(request, games, form.get("password", ""))
    except Refusal as refusal:
        if refusal.code not in ("wrong_password", "rate_limited"):
            raise
        response = admin_page(request, "login", refusal.status, next=wanted, problem=sentence(refusal))
        if "retry_after" in refusal.details:
            response.headers["Retry-After"] = str(refusal.details["retry_after"])
        return response
    response = go_to(request, wanted if _OWN_PAGE.fullmatch(wanted) else "")
    # The browser's own word counts too, for a proxy that does not pass the scheme on.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        COOKIE, token, SESSION_SECONDS, path=desk(request), secure=secure, httponly=True, samesite="strict"
    )
    return response


@router.post("/logout")
async def logout(request: Request, games: GamesDep, admin: Admin) -> Response:
    await api.logout(games, admin)
    response = go_to(request, "")
    response.delete_cookie(COOKIE, path=desk(request))
    return response
