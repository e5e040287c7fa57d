"""Renders the templates with their words and static files, and adds the security headers."""

import asyncio
import gzip
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Context
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from app.api.proofs import key_in_browser
from app.rules.house_rules import option_schemas
from app.words import WORDS, translate

from .assets import static_path, style_sheet_name
from .words import language_of

THEME_COLOR = "#12382e"

# The policy allows one inline script, which does nothing. base.html says why that script is there.
_EMPTY_SCRIPT = f"'sha256-{b64encode(sha256(b';').digest()).decode()}'"

PAGE_HEADERS = {
    # Firefox up to 131 holds `<use>` sprites to default-src, so every other kind of file is named.
    "Content-Security-Policy": (
        "default-src 'self'; font-src 'none'; frame-src 'none'; media-src 'none'; object-src 'none'; "
        f"script-src 'self' {_EMPTY_SCRIPT}; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "private, no-cache",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Language, Cookie",
    "X-Content-Type-Options": "nosniff",
    # The service worker tells this server's error pages from a proxy's by this header.
    "X-Gamble-Chess": "page",
}

_EXPLAINED_STATUSES = (404, 429, 503)


class _NotedContext(Context):
    """Adds itself to the page's list `contexts`, so that `render` can free its macros."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.parent.get("contexts", []).append(self)


templates = Environment(
    loader=FileSystemLoader(Path(__file__).parents[2] / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.context_class = _NotedContext
templates.globals["option_schemas"] = option_schemas()


async def compile_templates() -> None:
    """Compiles the templates with pauses between them. A first visit would compile several at once."""
    for name in templates.list_templates():
        await asyncio.sleep(0.1)
        # A process that is short of files leaves the template to the first page that needs it.
        with suppress(OSError):
            templates.get_template(name)


def root_of(request: Request) -> str:
    """Returns the site's path prefix, which is empty or like `/chess`."""
    return str(request.app.state.settings.root_path).rstrip("/")


def render(
    request: Request,
    template: str,
    context: Mapping[str, object] | None = None,
    status_code: int = 200,
    *,
    language: str | None = None,
) -> HTMLResponse:
    """Renders a page in the visitor's language, or else in `language` and without the language switch."""
    root = root_of(request)
    spoken = language or language_of(request)
    theme = request.cookies.get("theme")

    def static(name: str) -> str:
        return root + static_path(name)

    def module(name: str) -> Markup:
        """Tells the page's bundle to run this module. scripts/bundle.js finds the name in the template."""
        return Markup('<meta name="module" content="{}">').format(name)

    def styles(*names: str) -> Markup:
        """Loads style sheets as one file. scripts/bundle.js finds the names in the template."""
        link = Markup('<link rel="stylesheet" href="{}" data-files="{}">')
        return link.format(static(style_sheet_name(*names)), " ".join(names))

    def icon(name: str) -> Markup:
        markup = Markup('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>')
        return markup.format(static(f"art/icons.svg#{name}"))

    contexts: list[Context] = []
    html = templates.get_template(template).render(
        {
            "contexts": contexts,
            "request": request,
            "root": root,
            "language": spoken,
            "languages": {} if language else {code: words["page.language"] for code, words in WORDS.items()},
            "theme": theme if theme in ("light", "dark") else None,
            "has_cookie": key_in_browser(request) is not None,
            "theme_color": THEME_COLOR,
            "site_status": request.app.state.moderation.status,
            "t": partial(translate, spoken),
            "static": static,
            "styles": styles,
            "module": module,
            "icon": icon,
            **(context or {}),
        }
    )
    # A context and its macros refer to each other. Left to the garbage collector, those of a few hundred
    # pages would stop every game for 50 ms.
    while contexts:
        contexts.pop().vars.clear()
    return HTMLResponse(html, status_code, PAGE_HEADERS)


def json_in_a_page(value: object) -> Markup:
    """Fills a JSON script element. Unlike `tojson`, this takes parts that are JSON already."""
    return Markup(msgspec.json.encode(value).replace(b"<", rb"\u003c").decode())


def compress(request: Request, page: HTMLResponse) -> HTMLResponse:
    """Gzips a page. The page must hold no secret, because its compressed length could give that away."""
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return page
    headers = PAGE_HEADERS | {"Content-Encoding": "gzip", "Vary": f"{PAGE_HEADERS['Vary']}, Accept-Encoding"}
    return HTMLResponse(gzip.compress(page.body, 6, mtime=0), page.status_code, headers)


def error_page(request: Request, status_code: int, kind: str | None = None) -> HTMLResponse:
    """Renders a page that explains an error. `kind` picks other words than the status would."""
    kind = kind or (str(status_code) if status_code in _EXPLAINED_STATUSES else "general")
    context = {"kind": kind, "can_retry": status_code == 429 or status_code >= 500}
    return render(request, "error.html", context, status_code)
