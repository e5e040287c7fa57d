"""Users' text for a terminal or a spreadsheet, where it must stay text."""

import csv
import io
import re
from collections.abc import Iterable

# What would move the cursor, start an escape sequence, or turn the text after it around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# After a semicolon too: in many countries a spreadsheet splits there, quoted or not.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def printable(text: str) -> str:
    """One line, with control characters spelled out."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def spreadsheet_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running users' text as a formula."""
    return _FORMULA_START.sub(r"\1'", printable(text))


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(spreadsheet_cell, row) for row in rows)
    return lines.getvalue()


def csv_file(rows: Iterable[Iterable[str]]) -> str:
    """Without the byte order mark, Excel takes the file for the local code page."""
    return "\ufeff" + csv_lines(rows)
