"""Logs the admin in and out: a program by a bearer token, and a browser by a cookie."""

import re
from typing import Annotated

from fastapi import Form, Request, Response

from app.api.openapi import answering
from app.api.proofs import cookie_name
from app.api.responses import JsonResponse
from app.api.schemas import Body
from app.api.statuses import status_of
from app.games.model.refusal import Refusal

from .access import SESSION_SECONDS, AdminDep, SessionDep, log_in
from .answers import AdminSession
from .rendering import admin_page, admin_path, go_to, sentence
from .routing import AdminRoutes, api_router, page_router

# These two routers are the only ones that need no login.
open_api, open_pages = api_router(), page_router()
routes = AdminRoutes()

# The login leads on only to an admin page, so that a crafted link cannot lead elsewhere.
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9-]+)+(\?[!-~]*)?")


class AdminLogin(Body):
    password: str


@open_api.post("/login", responses=answering(AdminSession))
async def login(request: Request, admin: AdminDep, body: AdminLogin) -> Response:
    """Exchanges the password for a bearer token."""
    return JsonResponse({"token": await log_in(request, admin, body.password), "expires_in": SESSION_SECONDS})


@routes.api.post("/logout")
async def logout(admin: AdminDep, session: SessionDep) -> dict[str, bool]:
    """Revokes the token."""
    await admin.log_out(session.key)
    return {"logged_out": True}


@open_pages.get("/")
@open_pages.get("/login")
async def to_the_overview(request: Request) -> Response:
    return go_to(request, "")


@routes.pages.get("/owner")
async def owners_login(request: Request) -> Response:
    """Lets an owner whose player is an admin log in with the password."""
    return admin_page(request, "login", next="", problem=None)


@open_pages.post("/login")
async def login_form(
    request: Request,
    admin: AdminDep,
    password: Annotated[str, Form()] = "",
    wanted: Annotated[str, Form(alias="next")] = "",
) -> Response:
    try:
        token = await log_in(request, admin, password)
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
    # The Origin header counts too, because a proxy may not pass the scheme on.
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


@routes.pages.post("/logout")
async def logout_form(request: Request, admin: AdminDep, session: SessionDep) -> Response:
    await logout(admin, session)
    response = go_to(request, "")
    response.delete_cookie(cookie_name(request, "admin"), path=admin_path(request))
    return response
