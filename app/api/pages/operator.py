"""Serves the operator's imprint, privacy notice and contact, from Markdown files read at the start."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from markupsafe import Markup

from app.api.frontend.rendering import render
from app.api.frontend.words import language_of
from app.errors import UserError
from app.rules.records.decoding import ENCODINGS_IN_WORDS, text_of
from app.words import DEFAULT_LANGUAGE, WORDS

NAMES = ("imprint", "privacy", "contact")
_MAX_BYTES = 1024 * 1024

# Pages are keyed by name, then by language.
Pages = dict[str, dict[str, Markup]]


def read_pages(folder: str) -> Pages:
    """Reads `NAME.LANGUAGE.md`, or `NAME.md` for a language without its own file. Raises UserError."""
    if not folder:
        return {}
    try:
        files = {path.name.lower(): path for path in Path(folder).iterdir()}
        pages = {
            name: {
                language: _to_html(path)
                for language in WORDS
                if (path := files.get(f"{name}.{language.lower()}.md") or files.get(f"{name}.md"))
            }
            for name in NAMES
        }
    except OSError as error:
        raise UserError(f"cannot read the pages at {error.filename}: {error.strerror}") from None
    return {name: versions for name, versions in pages.items() if versions}


def _to_html(path: Path) -> Markup:
    if path.stat().st_size > _MAX_BYTES:
        raise UserError(f"{path} is larger than 1 MiB")
    if (text := text_of(path.read_bytes())) is None:
        raise UserError(f"the encoding of {path} must be {ENCODINGS_IN_WORDS}")
    from markdown_it import MarkdownIt

    # An address is typed line by line, so line breaks are kept.
    return Markup(MarkdownIt("js-default", {"breaks": True}).render(text))


def install(app: FastAPI) -> None:
    pages = app.state.operator_pages = read_pages(app.state.settings.pages)

    async def operator_page(request: Request) -> Response:
        name = request.url.path.rpartition("/")[2]
        written_in = next(
            each for each in (language_of(request), DEFAULT_LANGUAGE, *WORDS) if each in pages[name]
        )
        context = {"name": name, "content": pages[name][written_in], "written_in": written_in}
        return render(request, "operator.html", context)

    for name in pages:
        app.add_api_route(f"/{name}", operator_page, include_in_schema=False)
