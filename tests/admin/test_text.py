import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.admin.wording import ENGLISH
from app.plain_text import printable, spreadsheet_cell


@given(st.text(st.characters(max_codepoint=0x2100)))
def test_no_control_character_stays_in_printable_text(text):
    assert not [letter for letter in printable(text) if unicodedata.category(letter) in ("Cc", "Zl", "Zp")]


def test_ordinary_text_is_left_alone():
    for text in ("Zoë Müller", "王小明", "مریم‌بانو", "👩‍👧", "Anna-Lena", "a=b; c"):
        assert spreadsheet_cell(text) == printable(text) == text


@given(st.text('=+-@＝;" \t\r\na'))
def test_no_cell_starts_a_formula_at_a_comma_or_a_semicolon(text):
    for part in spreadsheet_cell(text).split(";"):
        assert not part.lstrip('" ').startswith(tuple("=+-@＝\t\r\n"))


@pytest.mark.parametrize(
    ("milliseconds", "text"),
    [
        (-250, "-0.25 s"),
        (59_990, "59.99 s"),
        (61_000, "1 min 1 s"),
        (-61_000, "-1 min 1 s"),
        (90_060_000, "25 h 1 min"),
    ],
)
def test_durations(milliseconds, text):
    assert ENGLISH.duration(milliseconds) == text
