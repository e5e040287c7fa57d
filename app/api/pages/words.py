"""The languages: flat JSON in `app/static/locales`, shared with the browser."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from starlette.requests import Request

LOCALES = Path(__file__).parents[2] / "static" / "locales"
DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_RANGE = re.compile(r"\s*([a-z0-9-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?")


def _read_languages() -> dict[str, dict[str, str]]:
    """A language is a folder of files, or a single file."""
    languages: dict[str, dict[str, str]] = {}
    for path in sorted(LOCALES.rglob("*.json")):
        language = path.relative_to(LOCALES).parts[0].removesuffix(".json")
        languages.setdefault(language, {}).update(json.loads(path.read_text("utf-8-sig")))
    return languages


TRANSLATED: Mapping[str, dict[str, str]] = _read_languages()
# What a translation lacks is said in English.
WORDS: Mapping[str, Mapping[str, str]] = {
    language: TRANSLATED[DEFAULT_LANGUAGE] | words for language, words in TRANSLATED.items()
}


def translate(language: str, key: str, /, **params: object) -> str:
    """The words for `key`, with `{name}` filled in. A `count` of 1 picks the singular."""
    words = WORDS.get(language, WORDS[DEFAULT_LANGUAGE])
    if key not in words:
        key += ".one" if params.get("count") == 1 else ".other"
    return PLACEHOLDER.sub(lambda found: str(params.get(found[1], found[0])), words[key])


def language_of(request: Request) -> str:
    """The visitor's own choice, else the best match for `Accept-Language`."""
    for choice in (request.query_params.get("language"), request.cookies.get("language")):
        if choice and choice in WORDS:
            return choice
    ranges = (
        _RANGE.fullmatch(part) for part in request.headers.get("accept-language", "").lower().split(",")
    )
    weighted = [(found[1], float(found[2] or 1)) for found in ranges if found]
    known = {language.lower(): language for language in WORDS}
    for tag, weight in sorted(weighted, key=lambda pair: -pair[1]):
        match = known.get(tag) or known.get(tag.partition("-")[0])
        if match and weight > 0:
            return match
    return DEFAULT_LANGUAGE
