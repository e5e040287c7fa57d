"""The static files, read once and served under a hash of all their contents.

One hash for all keeps the relative imports between modules cache-busted, with no build step.
"""

import gzip
import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import Path

from .words import LOCALES, WORDS

STATIC = Path(__file__).parents[2] / "static"

# Not from `mimetypes`: Windows' registry may call a script text/plain, which browsers refuse to run.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

# The table's first load goes without the words of the other pages.
NOT_AT_THE_TABLE = ("home.", "learn.", "page.", "record.", "rules.")

_STATIC_IMPORT = re.compile(
    r'^(?:@import url\(|import |(?:import|export)\s[^;"`]*?\sfrom )"([^"]+)"\)?;', re.MULTILINE
)


def _read_files() -> dict[str, bytes]:
    paths = (path for path in sorted(STATIC.rglob("*")) if path.suffix in MEDIA_TYPES)
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in paths
        if LOCALES not in path.parents
    }
    for language, words in WORDS.items():
        at_table = {key: text for key, text in words.items() if not key.startswith(NOT_AT_THE_TABLE)}
        for name, selection in ((language, words), (f"{language}.table", at_table)):
            compact = json.dumps(selection, ensure_ascii=False, separators=(",", ":"))
            files[f"locales/{name}.json"] = compact.encode()
    return files


FILES = _read_files()
FINGERPRINT = hashlib.sha256(
    b"".join(name.encode() + hashlib.sha256(content).digest() for name, content in FILES.items())
).hexdigest()[:12]


def static_path(name: str) -> str:
    """Where a file of `app/static` is served, below the site's root."""
    return f"/static/{FINGERPRINT}/{name}"


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name], mtime=0)


@cache
def imports_of(entry: str) -> tuple[str, ...]:
    """Every file that a module or style sheet imports, at any depth: a page asks for all at once."""
    found = [entry]
    for module in found:
        for target in _STATIC_IMPORT.findall(FILES.get(module, b"").decode()):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if name not in found:
                found.append(name)
    return tuple(found[1:])
