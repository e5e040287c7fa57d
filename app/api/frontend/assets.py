"""Reads the static files once, and serves them under one hash of all their contents.

Since all files share the hash, a relative address from one to another changes with it too.
"""

import gzip
import hashlib
import json
from functools import cache
from pathlib import Path, PurePosixPath

from app.words import WORDS

STATIC = Path(__file__).parents[2] / "static"

# `mimetypes` is no use here: Windows' registry may call a script text/plain, which browsers refuse to run.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

# A game's page is not sent the words with these prefixes, so that it loads sooner.
NOT_AT_THE_TABLE = (
    "balance.",
    "board.",
    "editor.",
    "home.",
    "learn.",
    "me.",
    "page.",
    "profile.",
    "puzzle.",
    "record.",
    "retry.",
    "review.",
    "rules.",
    "tournament.",
)


def _read_files() -> dict[str, bytes]:
    # The output of scripts/bundle.js is served at the top, beside the artwork.
    files = {
        path.relative_to(STATIC).as_posix().removeprefix("built/"): path.read_bytes()
        for folder in ("art", "built")
        for path in sorted((STATIC / folder).rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    for language, all_words in WORDS.items():
        # The admin pages are worded on the server.
        words = {key: text for key, text in all_words.items() if not key.startswith("admin.")}
        at_table = {key: text for key, text in words.items() if not key.startswith(NOT_AT_THE_TABLE)}
        for name, selection in ((language, words), (f"{language}.table", at_table)):
            compact = json.dumps(selection, ensure_ascii=False, separators=(",", ":"))
            # The words are a script, because even a preloaded file would keep the page waiting for a `fetch`.
            files[f"locales/{name}.js"] = f"globalThis.gambleChessWords={compact}".encode()
    return files


FILES = _read_files()
FINGERPRINT = hashlib.sha256(
    b"".join(name.encode() + hashlib.sha256(content).digest() for name, content in FILES.items())
).hexdigest()[:12]


def static_path(name: str) -> str:
    """Returns the address of a file, below the site's root."""
    return f"/static/{FINGERPRINT}/{name}"


def style_sheet_name(first: str, *rest: str) -> str:
    """Returns the name of the file into which scripts/bundle.js has joined these style sheets."""
    return "+".join([first.removesuffix(".css"), *(PurePosixPath(name).stem for name in rest)]) + ".css"


@cache
def gzipped(name: str) -> bytes:
    return gzip.compress(FILES[name], mtime=0)
