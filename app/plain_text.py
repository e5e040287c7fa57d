"""Escapes users' text, so that a terminal or a spreadsheet shows it and does not run it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import product

# These characters would move the cursor, start an escape sequence, or reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A formula can also start after a semicolon: in many countries a spreadsheet splits there, quoted or not.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
# No code logs a secret, but a library's exception can quote one. Seeds and token hashes are 64 hex digits.
_SECRET = re.compile(
    r"""(?ix) ( bearer\s+ | player\s+(?=[\w-]{22})
              | (?:token|password|seed|\bkey|chess_player)['"]?\s*[=:]\s*['"]? ) [^\s'",]+
            | ( ://[^\s:/@]*: ) [^\s@]+ (?=@)
            | [0-9a-f]{64}"""
)
_UMLAUT = re.compile("([aou])(?:e|\u0308)")
# Each umlaut doubles the spellings of a text, so only the first few are varied.
_UMLAUTS_VARIED = 3


def without_secrets(text: str) -> str:
    return _SECRET.sub(lambda found: f"{found[1] or found[2] or ''}[hidden]", text)


def printable(text: str) -> str:
    """Returns the text on one line, with its control characters spelled out."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def spreadsheet_cell(text: str) -> str:
    """Puts an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA_START.sub(r"\1'", printable(text))


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(spreadsheet_cell, row) for row in rows)
    return lines.getvalue()


def csv_file(rows: Iterable[Iterable[str]]) -> str:
    """Adds the byte order mark, without which Excel would read the file in the local code page."""
    return "\ufeff" + csv_lines(rows)


def search_key(name: str) -> str:
    """Returns the name without its case and accents, which is the form in which names are searched."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def search_keys(text: str) -> tuple[str, ...]:
    """Returns the keys that a search for the text tries, so that Müller and Mueller find each other."""
    parts = _UMLAUT.split(unicodedata.normalize("NFKD", text).casefold(), _UMLAUTS_VARIED)
    choices = [(part, f"{part}e") if index % 2 else (part,) for index, part in enumerate(parts)]
    return tuple(dict.fromkeys(search_key("".join(each)) for each in product(*choices)))
