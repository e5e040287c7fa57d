"""Logging in and out in a browser."""

import re

from fastapi import APIRouter, Request, Response

from app.api.proofs import cookie_name
from app.api.statuses import status_of
from app.games.model.refusal import Refusal

from . import api
from .access import SESSION_SECONDS, AdminDep, Form, SessionDep, log_in
from .rendering import PageRoute, admin_page, admin_path, go_to, sentence

router = APIRouter(route_class=PageRoute)

# An admin page and nothing else, so that a crafted link cannot lead elsewhere after the login.
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9-]+)+(\?[!-~]*)?")


@router.get("/")
@router.get("/login")
async def to_the_overview(request: Request) -> Response:
    return go_to(request, "")


@router.post("/login")
async def login(request: Request, admin: AdminDep, form: Form) -> Response:
    wanted = form.get("next", "")
    try:
        token = await log_in(request, admin, form.get("password", ""))
    except Refusal as refusal:
        if refusal.code not in ("wrong_password", "rate_limited"):
            raise
        response = admin_page(
            request, "login", status_of(refusal), next=wanted, problem=sentence(request, refusal)
        )
        if "retry_after" in refusal.details:
            response.headers["Retry-After"] = str(refusal.details["retry_after"])
        return response
    response = go_to(request, wanted if _OWN_PAGE.fullmatch(wanted) else "")
    # The browser's own word counts too, for a proxy that does not pass the scheme on.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        cookie_name(request, "admin"),
        token,
        SESSION_SECONDS,
        path=admin_path(request),
        secure=secure,
        httponly=True,
        samesite="strict",
    )
    return response


@router.post("/logout")
async def logout(request: Request, admin: AdminDep, session: SessionDep) -> Response:
    await api.logout(admin, session)
    response = go_to(request, "")
    response.delete_cookie(cookie_name(request, "admin"), path=admin_path(request))
    return response
