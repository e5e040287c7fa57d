"""Chooses the language of a page."""

import re

from starlette.requests import Request

from app.words import DEFAULT_LANGUAGE, WORDS

_RANGE = re.compile(r"\s*([a-z0-9-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?")


def language_of(request: Request) -> str:
    """Returns the visitor's own choice, or else the best match for `Accept-Language`."""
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
