"""Loads the words that each feature keeps in `words/LANGUAGE.json`, and puts them into sentences."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from babel import Locale
from babel.numbers import format_decimal

DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
WORD_FILES = sorted(
    path for depth in ("*", "*/*") for path in Path(__file__).parent.glob(f"{depth}/words/*.json")
)


def _read_languages() -> dict[str, dict[str, str]]:
    languages: dict[str, dict[str, str]] = {}
    for path in WORD_FILES:
        languages.setdefault(path.stem, {}).update(json.loads(path.read_text("utf-8-sig")))
    return dict(sorted(languages.items()))


TRANSLATED: Mapping[str, dict[str, str]] = _read_languages()
# A key that a translation lacks is said in English.
WORDS: Mapping[str, Mapping[str, str]] = {
    language: TRANSLATED[DEFAULT_LANGUAGE] | words for language, words in TRANSLATED.items()
}
LOCALES: Mapping[str, Locale] = {language: Locale.parse(language, sep="-") for language in WORDS}


@lru_cache(maxsize=4096)
def number_text(language: str, value: float, decimals: int | None = None) -> str:
    """Writes a number as the language does, with exactly `decimals` decimals or else with up to two."""
    fraction = "##" if decimals is None else "0" * decimals
    return format_decimal(value, f"#,##0.{fraction}".rstrip("."), LOCALES[language])


def translate(language: str, key: str, /, **params: object) -> str:
    """Returns the words for `key` with their placeholders filled in. A `count` picks the plural form."""
    language = language if language in WORDS else DEFAULT_LANGUAGE
    words, form = WORDS[language], "other"
    if isinstance(count := params.get("count"), int | float):
        form, params["count"] = LOCALES[language].plural_form(count), number_text(language, count)
    text = words.get(key) or words.get(f"{key}.{form}") or words[f"{key}.other"]
    return PLACEHOLDER.sub(lambda found: str(params.get(found[1], found[0])), text)


def translate_under(chosen: Iterable[str], language: str, key: str, /, **params: object) -> str:
    """Translates `KEY@OPTION` in place of `KEY` if that house rule is among the `chosen` and has words."""
    variants = (f"{key}@{name}" for name in chosen)
    return translate(language, next((it for it in variants if it in WORDS[language]), key), **params)
