"""Renders the admin pages with the context that they all share, and shows a refusal as a page."""

from collections.abc import Callable, Coroutine
from datetime import UTC
from typing import Any
from urllib.parse import unquote, urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

from app.admin.search import zone_of
from app.admin.wording import Wording, capitalised
from app.api.errors import invalid, route_path
from app.api.frontend.rendering import render, root_of
from app.api.frontend.words import language_of
from app.api.limits import MAX_NAME_LENGTH
from app.api.reach import reach_of
from app.api.statuses import status_of
from app.games.model.refusal import Refusal
from app.plain_text import printable
from app.words import DEFAULT_LANGUAGE

MAX_NOTE_LENGTH = 200
MAX_SANCTION_DAYS = 3650


def admin_path(request: Request) -> str:
    return f"{root_of(request)}/admin"


def wording_for(request: Request) -> Wording:
    """Uses the visitor's language, and the time zone that js/admin/zone.js keeps in a cookie."""
    return Wording(language_of(request), zone_of(unquote(request.cookies.get("zone", ""))) or UTC)


def admin_page(request: Request, name: str, status: int = 200, /, **context: object) -> Response:
    session, words = getattr(request.state, "admin", None), wording_for(request)
    done = f"admin.done.{request.query_params.get('done')}"
    shared = {
        "admin_path": admin_path(request),
        "csrf": session and session.csrf_token,
        "acting": session and session.player,
        "words": words,
        "printable": printable,
        "limits": {"note": MAX_NOTE_LENGTH, "name": MAX_NAME_LENGTH, "days": MAX_SANCTION_DAYS},
        "done": words.t(done) if words.has(done) else None,
    }
    response = render(request, f"admin/{name}.html", shared | context, status)
    # The page is not stored, so that the back button shows nothing after a logout.
    response.headers["Cache-Control"] = "no-store"
    return response


def link_page(request: Request, kind: str, url: str, name: str, back: str) -> Response:
    """Shows a secret link, once."""
    import segno

    qr_code = segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
    return admin_page(
        request, "link", kind=kind, url=url, name=name, back=back, reach=reach_of(url), qr_code=qr_code
    )


def go_to(request: Request, path: str) -> Response:
    return RedirectResponse(admin_path(request) + path, 303, {"Cache-Control": "no-store"})


def sentence(request: Request, refusal: Refusal) -> str:
    """Words a refusal. Its own message says the most, so English uses that and not the general words."""
    words = wording_for(request)
    if words.language == DEFAULT_LANGUAGE:
        return f"{capitalised(str(refusal))}."
    kinds = (f"field.{refusal.as_json().get('field')}", refusal.code, "other")
    keys = (f"{prefix}.{kind}" for kind in kinds for prefix in ("admin.error", "error"))
    return words.t(next(filter(words.has, keys)))


def _refused(request: Request, refusal: Refusal) -> Response:
    if refusal.code == "admin_off":
        return admin_page(request, "off", 200 if request.method == "GET" else status_of(refusal))
    if refusal.code != "not_logged_in":
        return admin_page(request, "refused", status_of(refusal), problem=sentence(request, refusal))
    wanted = route_path(request).removeprefix("/admin")
    if not wanted:
        return admin_page(request, "login", next=request.query_params.get("next", ""), problem=None)
    query = f"?{request.url.query}" if request.url.query else ""
    return go_to(request, "" if wanted in ("/", "/logout") else "?" + urlencode({"next": wanted + query}))


class PageRoute(APIRoute):
    """Answers a refusal or bad input with a page that explains it, or with the login."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except Refusal as refusal:
                return _refused(request, refusal)
            except RequestValidationError as error:
                return _refused(request, invalid(error.errors()))

        return handle_or_explain
