"""The static files, read once and served under a hash of all their contents.

One hash for all keeps the relative addresses between them cache-busted, with no build step.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from .bundles import Bundler
from .words import LOCALES, WORDS

STATIC = Path(__file__).parents[2] / "static"

# Not from `mimetypes`: Windows' registry may call a script text/plain, which browsers refuse to run.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

# The table's first load goes without the words of the other pages.
NOT_AT_THE_TABLE = (
    "balance.",
    "editor.",
    "home.",
    "learn.",
    "me.",
    "page.",
    "profile.",
    "puzzle.",
    "record.",
    "retry.",
    "rules.",
    "tournament.",
)


def _read_files() -> dict[str, bytes]:
    paths = (path for path in sorted(STATIC.rglob("*")) if path.suffix in MEDIA_TYPES)
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in paths
        if LOCALES not in path.parents
    }
    for language, all_words in WORDS.items():
        # The admin pages are worded on the server.
        words = {key: text for key, text in all_words.items() if not key.startswith("admin.")}
        at_table = {key: text for key, text in words.items() if not key.startswith(NOT_AT_THE_TABLE)}
        for name, selection in ((language, words), (f"{language}.table", at_table)):
            compact = json.dumps(selection, ensure_ascii=False, separators=(",", ":"))
            # As a script, since even a preloaded file would keep the page's modules waiting for its `fetch`.
            files[f"locales/{name}.js"] = f"globalThis.gambleChessWords={compact}".encode()
    return files


FILES = _read_files()
FINGERPRINT = hashlib.sha256(
    b"".join(name.encode() + hashlib.sha256(content).digest() for name, content in FILES.items())
    # What is served changes with the bundler too.
    + Path(__file__).with_name("bundles.py").read_bytes()
).hexdigest()[:12]
BUNDLER = Bundler(FILES)


def static_path(name: str) -> str:
    """Where a file of `app/static` is served, below the site's root."""
    return f"/static/{FINGERPRINT}/{name}"


def style_sheet_name(names: Iterable[str]) -> str:
    """The name under which these style sheets are served as one."""
    return ",".join(names)


def is_module(name: str) -> bool:
    return name in FILES and name.startswith("js/") and name.endswith(".js")


def is_served(name: str) -> bool:
    return name in FILES or all(part in FILES and part.endswith(".css") for part in name.split(","))


# Bounded, since a request may name any combination of files.
@lru_cache(maxsize=256)
def served(name: str, after: str | None = None, *, gzipped: bool) -> bytes:
    """A module or style sheet comes with all that it imports, less what the module `after` imports."""
    if is_module(name):
        content = BUNDLER.script(name, after).encode()
    elif name.endswith(".css"):
        content = BUNDLER.style_sheet(name.split(",")).encode()
    else:
        content = FILES[name]
    return gzip.compress(content, 6, mtime=0) if gzipped else content
