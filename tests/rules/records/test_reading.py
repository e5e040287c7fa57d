"""Files as people save them read like clean ones, and anything else is refused with its cause."""

import json
import re
import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app.rules import Options
from app.rules.records import (
    MAX_ACTIONS,
    MAX_RECORD_BYTES,
    RecordError,
    UnreadableRecord,
    clean_name,
    read_record,
    record_from_json,
    verify,
    write_text,
)
from app.rules.records.decoding import text_of
from tests.rules.records.games import random_record, read
from tests.support.fuzzing import examples
from tests.support.rule_sets import random_options

RECORD = random_record(7, turns=14)
FORMS = {"json": json.dumps(RECORD, indent=2, ensure_ascii=False), "text": write_text(read(RECORD))}
quick = examples(150)

SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 with a mark": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "decoded": lambda text: text,
    "decoded with its mark": lambda text: "\ufeff" + text,
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: text.replace("\n", " \n\n \t\n").encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "hard spaces": lambda text: text.replace("  ", "\xa0 ").encode(),
    "a title": lambda text: (
        f"A lucky draw\n============\n1. Klubabend {{2026}}\n24.12.2026\n\n{text}".encode()
    ),
    "a mail": lambda text: f"Subject: how to save a king\n\n```\n{text}\n```\nBest, Owl\n".encode(),
    "quoted": lambda text: ("On Monday, Owl wrote:\n" + re.sub("(?m)^", "> > ", text)).encode(),
    "spaced actions": lambda text: re.sub(r"(?<=[a-zA-Z])([:@])(?=\w)", r" \1 ", text).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("saved", SAVED)
def test_a_saved_file_reads_like_a_clean_one(form, saved):
    text = FORMS[form].replace("T18:00:00Z", "").replace("T18:30:00Z", "")
    record = read_record(SAVED[saved](text))
    assert record == read(text)
    assert list(record.actions) == RECORD["actions"] and record.players["white"].name == "Füchsin"
    assert verify(record).proven


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Ö", "Jörg Weiß", "Zoë", "ÄÖÜ äöü", "Çà", "Š. Ðór €"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_name_survives_in_a_very_short_file(encoding, name, end):
    assert read_record(f"White: {name}{end}".encode(encoding)).players["white"].name == name


@quick
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("charset=cp1252 ♔♕♖ Яゅé王")
def test_valid_utf8_is_never_misread(text):
    assert text_of(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [FORMS["text"].encode("utf-16-le"), FORMS["json"].encode("utf-16")[:-1], FORMS["text"].encode("cp850")],
    ids=["utf-16 without a mark", "utf-16 cut inside a character", "cp850"],
)
def test_another_encoding_is_refused_with_its_cause(data):
    with pytest.raises(UnreadableRecord, match="'encoding' must be UTF-8, Windows-1252, or UTF-16 with"):
        read_record(data)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_matters_only_in_names_and_entropy(form, case):
    text = re.sub("(?i)x7", "x7", re.sub("(?i)q2", "Q2", case(FORMS[form])))
    record = read(text.replace("FALSE", "false"))
    assert list(record.actions) == RECORD["actions"] and verify(record).proven


@pytest.mark.parametrize("width", [24, 40, 60, 66, 72, 76])
@pytest.mark.parametrize("quote", ["", "> "])
@pytest.mark.parametrize("splits_words", [False, True])
def test_a_download_survives_a_mail_programs_wrapping(width, quote, splits_words):
    note = (
        "Both players asked for it, since the hall closes at ten #late and the last train leaves soon after"
    )
    document = random_record(11, turns=60, options=Options(True, True, True))
    players = {"white": {"name": "Alexander von Meier-Ludwigsburg #1"}, "black": {"name": "Owl"}}
    record = record_from_json(document | {"players": players})
    ended = record_from_json(RECORD | {"result": {"reason": "admin", "note": note}})
    for clean in (record, ended):
        mail = "".join(
            f"{quote}{part}\n"
            for line in write_text(clean).splitlines()
            for part in textwrap.wrap(line, width, break_long_words=splits_words, break_on_hyphens=False)
            or [""]
        )
        assert read(f"{mail}Best, Owl") == clean


def test_any_named_line_but_a_name_may_have_a_comment():
    commented = re.sub(r"(?m)^(?!White:|Black:).+", r"\g<0>  # as I remember", FORMS["text"])
    assert read(commented) == read(FORMS["text"])
    assert read("White: Fox #1\nResult: *").players["white"].name == "Fox #1"
    assert read("Result note: see #12  # mine\nResult: no winner (admin)").result.note == "see #12"


TYPED = "1. P@e2 save\n2. P@e7 save\n"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FORMS["text"], FORMS["text"]),
        (FORMS["text"], FORMS["json"]),
        (FORMS["json"], FORMS["text"]),
        (TYPED, TYPED),
        (f"{TYPED}Result: draw", f"{TYPED}Result: draw"),
        (f"Result: draw\n{TYPED}", f"Result: draw\n{TYPED}"),
        (f"{TYPED}Result: draw", "White: Fox\n1. P@e2 save"),
        ("P@e2 save\nResult: draw", "P@e2 save\nResult: draw"),
    ],
    ids=range(8),
)
def test_two_games_in_one_file_are_refused(first, second):
    with pytest.raises(UnreadableRecord, match="a second record begins here"):
        read(f"{first}\n\n{second}")


@pytest.mark.parametrize(
    ("given_name", "name"),
    [
        ("\u200b", ""),
        ("\u3164 \u2800\ufe0f\u200d", ""),
        ("\u202aFox\u202c", "Fox"),
        (" \u2068\u200fشيخ\u2069\n", "شيخ"),
        ("\u2764\ufe0f", "\u2764\ufe0f"),
        ("\U0001f469\u200d\U0001f680", "\U0001f469\u200d\U0001f680"),
    ],
    ids=ascii,
)
def test_a_name_loses_only_what_is_invisible_around_it(given_name, name):
    assert clean_name(given_name, strict=True) == name
    assert (
        record_from_json(RECORD | {"players": {"white": {"name": given_name}}}).players["white"].name == name
    )


def test_control_characters_are_dropped_from_every_text_of_a_record():
    text = "a\x1b[2J\u202e\x9b\nb"
    given_fields = {
        "id": text,
        "players": {"white": {"name": text}},
        "result": {"reason": "admin", "note": text},
    }
    record = read(RECORD | given_fields)
    assert {record.id, record.players["white"].name, record.result.note} == {"a[2J b"}


@quick
@given(
    number=st.integers(0, 10**6), options=st.integers(0, 999).map(random_options), turns=st.integers(0, 30)
)
def test_every_game_comes_back_from_its_text(number, options, turns):
    record = record_from_json(random_record(number, turns=turns, options=options))
    assert read(write_text(record)) == record


TRICKY = st.sampled_from(
    ["P@e2 save", "pass", "flip", "a # b", '"x"', "x\nResult: 0-1", '{"', " x", "\u2028", "-"]
)


@quick
@given(name=st.text(max_size=40) | TRICKY, note=st.text(max_size=80) | TRICKY)
def test_names_and_notes_stay_text(name, note):
    players = {"white": {"name": name}, "black": {"name": name}}
    record = record_from_json(RECORD | {"players": players, "result": {"reason": "admin", "note": note}})
    assert read(write_text(record)) == record


def refuses_or_accepts(data):
    """Any other exception than RecordError fails the test, and so does one that cannot be printed."""
    try:
        record = read_record(data)
        verify(record)
    except RecordError as error:
        assert str(error).isprintable() and len(str(error)) < 400
        json.dumps(error.details(), ensure_ascii=False).encode()
    else:
        assert read(write_text(record)).actions == record.actions


PIECES = st.sampled_from(
    [
        *'{}[]",:\n\\ #?@.-',
        "pass",
        "roll",
        "card:?",
        "draw",
        "die:5",
        "1.",
        "White",
        "Result:",
        "null",
        "\ud800",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["white", "name", "seed", "entropy", "reason", "winner", "days"]), inner
        )
    ),
    max_leaves=5,
)


@quick
@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_no_bytes_break_the_reader(data):
    refuses_or_accepts(data)


@examples(400)
@given(
    text=st.sampled_from([*FORMS.values(), re.sub("Seed.*", "", FORMS["text"])]),
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES), min_size=1, max_size=3),
)
def test_no_damage_breaks_the_reader(text, edits):
    for where, removed, piece in edits:
        at = int(where * len(text))
        text = text[:at] + piece + text[at + removed :]
    refuses_or_accepts(text.encode("utf-8", "surrogatepass"))


@quick
@given(key=st.sampled_from(sorted(RECORD)), value=VALUES)
def test_no_field_breaks_the_reader(key, value):
    refuses_or_accepts(json.dumps(RECORD | {key: value}).encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "this is no record"),
        ("Dear diary,\nnothing happened.", "this is no record"),
        ("\r" * MAX_RECORD_BYTES, "this is no record"),
        ('{"hello": 1}', "this is no record"),
        ('{"a":' * 100_000, "this is no record"),
        ('{"actions": [],\n "result": {"reason": "x",}}', "line 2: this is not valid JSON (column 27)"),
        ('{"actions": []}\n{"actions": []}', "line 2: a second record begins here"),
        ('{"actions": [], "actions": ["card:1"]}', "'actions' is given twice"),
        ('{"actions": [], "rules": 2}', "'rules' must be 1"),
        ('{"actions": [], "format": ' + "9" * 5000 + "}", "'format' must be a whole number"),
        ('{"actions": [], "options": {"fast": true}}', "fast must be left out; there are unlimited_supply"),
        ("Seed: 12ab", "line 1: 'Seed' must be 64 hexadecimal digits"),
        ("\nHouse rules: no queens", "line 2: 'House rules' must be none, or any of"),
        ("White: Fox\nWhite: Owl", "line 2: 'White' is given twice"),
        ("Result: splendid", "line 1: 'Result' must be like"),
        (" " * (MAX_RECORD_BYTES + 1), "at most 1048576 bytes"),
        (json.dumps({"actions": ["pass"] * (MAX_ACTIONS + 1)}), "at most 25000 actions"),
        ("pass pass pass\n" * 9000, "at most 25000 actions"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_what_is_no_record_is_refused_with_its_cause(content, message):
    with pytest.raises(UnreadableRecord, match=re.escape(message)):
        read(content)
