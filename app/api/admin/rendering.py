"""What all admin pages share: their templates' context, and how a refusal looks."""

from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

from app.admin import wording
from app.api.errors import route_path
from app.api.pages.rendering import render, root_of
from app.api.statuses import status_of
from app.games.model.refusal import Refusal


def admin_path(request: Request) -> str:
    """The path of the admin pages."""
    return f"{root_of(request)}/admin"


def admin_page(request: Request, name: str, status: int = 200, /, **context: object) -> Response:
    session = getattr(request.state, "admin", None)
    shared = {"admin_path": admin_path(request), "csrf": session and session.csrf_token, "words": wording}
    response = render(request, f"admin/{name}.html", shared | context, status, language="en")
    # So that the back button shows nothing after a logout.
    response.headers["Cache-Control"] = "no-store"
    return response


def go_to(request: Request, path: str) -> Response:
    return RedirectResponse(admin_path(request) + path, 303, {"Cache-Control": "no-store"})


def sentence(refusal: Refusal) -> str:
    text = str(refusal)
    return f"{text[:1].upper()}{text[1:]}."


def _refused(request: Request, refusal: Refusal) -> Response:
    if refusal.code == "admin_off":
        return admin_page(request, "off", 200 if request.method == "GET" else status_of(refusal))
    if refusal.code != "not_logged_in":
        return admin_page(request, "refused", status_of(refusal), problem=sentence(refusal))
    wanted = route_path(request).removeprefix("/admin")
    if not wanted:
        return admin_page(request, "login", next=request.query_params.get("next", ""), problem=None)
    query = f"?{request.url.query}" if request.url.query else ""
    return go_to(request, "" if wanted in ("/", "/logout") else "?" + urlencode({"next": wanted + query}))


class PageRoute(APIRoute):
    """Answers a refusal with a page that says it in words, or with the login."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except Refusal as refusal:
                return _refused(request, refusal)

        return handle_or_explain
