"""The languages: flat JSON in `app/static/locales`, shared with the browser."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

LOCALES = Path(__file__).parent / "static" / "locales"
DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{(\w+)\}")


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


def translate_under(chosen: Iterable[str], language: str, key: str, /, **params: object) -> str:
    """Words under the key `KEY@OPTION` replace those of `KEY` where that house rule is chosen."""
    variants = (f"{key}@{name}" for name in chosen)
    return translate(language, next((it for it in variants if it in WORDS[language]), key), **params)
