"""Serves the static files, and the manifest and service worker that make the site installable."""

import posixpath

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.api.frontend.assets import FILES, FINGERPRINT, MEDIA_TYPES, STATIC, gzipped, static_path
from app.api.frontend.rendering import THEME_COLOR, error_page, render, root_of
from app.api.frontend.words import language_of
from app.words import translate

router = APIRouter(include_in_schema=False)

_SERVICE_WORKER = (STATIC / "service-worker.js").read_bytes()
_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


def _file(request: Request, name: str, caching: str) -> Response:
    suffix = posixpath.splitext(name)[1]
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    content = FILES[name]
    if suffix != ".png" and "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = gzipped(name), "gzip"
    return Response(content, headers=headers, media_type=MEDIA_TYPES[suffix])


@router.get("/static/{fingerprint}/{name:path}")
async def static_file(request: Request, fingerprint: str, name: str) -> Response:
    if name not in FILES:
        return error_page(request, 404)
    # A tab from before an upgrade still gets styles and artwork, but no cache keeps them under the old name.
    current = fingerprint == FINGERPRINT
    return _file(request, name, "public, max-age=31536000, immutable" if current else "no-store")


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return _file(request, "art/icon-192.png", "public, max-age=86400")


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """Serves the worker at the root, which is its scope. The fingerprint makes browsers update it."""
    script = _SERVICE_WORKER + f"// {FINGERPRINT}\n".encode()
    return Response(script, headers={"Cache-Control": "no-cache"}, media_type=MEDIA_TYPES[".js"])


@router.get("/offline")
async def offline(request: Request) -> Response:
    """Renders the page that the service worker keeps, and shows when the server does not answer."""
    return render(
        request, "error.html", {"kind": "offline", "can_retry": True}, language=language_of(request)
    )


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    root, language = root_of(request), language_of(request)
    icons = [
        {"src": root + static_path(f"art/{name}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for name, size, purpose in _ICONS
    ]
    content = {
        "name": translate(language, "app.name"),
        "description": translate(language, "home.about"),
        "lang": language,
        "start_url": f"{root}/",
        "scope": f"{root}/",
        "display": "standalone",
        "theme_color": THEME_COLOR,
        "background_color": THEME_COLOR,
        "icons": icons,
    }
    return JSONResponse(
        content, headers={"Cache-Control": "no-cache"}, media_type="application/manifest+json"
    )
