"""Escapes users' text, so that a terminal or a spreadsheet shows it and does not run it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

# These characters would move the cursor, start an escape sequence, or reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A formula can also start after a semicolon: in many countries a spreadsheet splits there, quoted or not.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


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
