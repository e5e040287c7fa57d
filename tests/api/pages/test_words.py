"""Checks the word files against each other, the code that uses them, and the API's refusals."""

import json
import re
from pathlib import Path

import pytest

from app.api.frontend.assets import NOT_AT_THE_TABLE, STATIC
from app.rules.model.options import OPTIONS
from app.words import PLACEHOLDER, WORD_FILES, number_text, translate
from app.words import TRANSLATED as FILES

ROOT = Path(__file__).parents[3]
ENGLISH = FILES["en"]
TRANSLATIONS = sorted(FILES.keys() - {"en"})

PLURAL_FORM = re.compile(r"\.(zero|one|two|few|many|other)$")
UNDER_A_HOUSE_RULE = re.compile(f"@({'|'.join(OPTIONS)})$")
NAMED_IN_A_CALL = re.compile(r"""\b(?:t\(\s*|translate\([\w.]+,\s*)["']([a-z_]+\.[\w.-]+)["']\s*[,)]""")
QUOTED = re.compile(r"""["'`]([a-z_]+\.[\w.-]+)["'`]""")
# A key is composed as `card.${n}.name` in JavaScript, f"card.{n}.name" in Python, or with ~ in a template.
COMPOSED = re.compile(
    r"""`[a-z_]+\.[\w.]*\$\{[^`]*`|f"[a-z_]+\.[\w.]*\{[^"]*"|"""
    r"""["'][a-z_]+\.[\w.]*["'] ~ [^~,)]+(?:~ ["'][\w.]+["'])?"""
)
HOLE = re.compile(r"""\$?\{[^}]*\}|["'] ~ [^~]+(?:~ ["'])?""")


def stems(words):
    return {PLURAL_FORM.sub("", key) for key in words}


def source():
    paths = (path for path in (ROOT / "app").rglob("*") if path.suffix in (".js", ".html", ".py"))
    return "\n".join(path.read_text("utf-8") for path in paths)


def composed_keys(code):
    for found in COMPOSED.findall(code):
        parts = (re.escape(part.strip("`\"'")) for part in HOLE.split(found.removeprefix('f"')))
        yield re.compile(".*".join(parts))


def unused(words, code):
    quoted, patterns = set(QUOTED.findall(code)), list(composed_keys(code))
    return sorted(
        stem
        for key in (UNDER_A_HOUSE_RULE.sub("", key) for key in words)
        if not {key, stem := PLURAL_FORM.sub("", key)} & quoted
        and not any(pattern.fullmatch(stem) or pattern.fullmatch(key) for pattern in patterns)
    )


def missing(words, code):
    return sorted(set(NAMED_IN_A_CALL.findall(code)) - stems(words) - words.keys())


def placeholders(words):
    """Returns each key's placeholders without `{count}`, for which a singular may say "one"."""
    return {key: set(PLACEHOLDER.findall(text)) - {"count"} for key, text in words.items()}


def test_the_search_finds_missing_and_unused_keys():
    code = """t("a.gone"); t(`b.${n}.name`); t("c." ~ n ~ ".text"); t("d.days", {count})"""
    words = dict.fromkeys(["a.idle", "b.1.name", "b.1.idle", "c.x.text", "c.x.idle", "d.days.other"], "")
    assert missing(words, code) == ["a.gone"]
    assert unused(words, code) == ["a.idle", "b.1.idle", "c.x.idle"]


def test_every_key_in_the_code_has_words():
    assert missing(ENGLISH, source()) == []


def test_the_game_page_uses_no_words_that_it_is_not_sent():
    modules = [STATIC / "js/site/game-page.js"]
    for module in modules:
        names = re.findall(
            r'(?:from |await import\(|^ *import\()"(\.[^"]+)"', module.read_text("utf-8"), re.MULTILINE
        )
        modules += {(module.parent / name).resolve() for name in names if "wire" not in name} - set(modules)
    assert STATIC / "js" / "sharing" / "seat-link.js" in modules
    code = "\n".join(module.read_text("utf-8") for module in modules)
    assert [
        key for key in re.findall(r"""\bt\(["`]([\w.]+)""", code) if key.startswith(NOT_AT_THE_TABLE)
    ] == []


@pytest.mark.parametrize("language", FILES)
def test_no_key_stands_in_two_files(language):
    keys = [key for path in WORD_FILES if path.stem == language for key in json.loads(path.read_bytes())]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_stands_beside_its_english_words(language):
    def keys_by_folder(code):
        return {path.parent: stems(json.loads(path.read_bytes())) for path in WORD_FILES if path.stem == code}

    assert keys_by_folder(language) == keys_by_folder("en")


def test_plurals_and_numbers_follow_the_language():
    assert [translate("de", "admin.count.game", count=count) for count in (0, 1, 1200)] == [
        *("0 Partien", "1 Partie", "1.200 Partien")
    ]
    assert [number_text("en", 1234.5), number_text("de", 4 / 3), number_text("de", 2, 1)] == [
        *("1,234.5", "1,33", "2,0")
    ]


def test_every_house_rule_has_words():
    assert {f"option.{name}.{part}" for name in OPTIONS for part in ("name", "effect")} <= ENGLISH.keys()


def test_all_words_are_used():
    assert unused(ENGLISH, source()) == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_the_keys_of_english(language):
    assert sorted(stems(ENGLISH) ^ stems(FILES[language])) == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_the_placeholders_of_english(language):
    english = placeholders(ENGLISH)
    different = [
        key
        for key, names in placeholders(FILES[language]).items()
        if names != english.get(key, english.get(PLURAL_FORM.sub(".other", key)))
    ]
    assert different == []


@pytest.mark.parametrize("language", FILES)
def test_no_text_is_empty_and_every_plural_has_a_general_form(language):
    words = FILES[language]
    assert [key for key, text in words.items() if not text.strip()] == []
    assert [key for key in words if key.endswith(".one") and key[:-3] + "other" not in words] == []


def test_every_documented_refusal_has_words():
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    codes, reasons = re.findall(r"(?:^\|.*\n)+", manual.partition("### Refusals")[2], re.MULTILINE)[:2]
    keys = {f"error.{code}" for code in re.findall(r"`([a-z_]+)`", codes)} - {"error.reason", "error.params"}
    for row in reasons.splitlines()[2:]:
        keys |= {f"reason.{reason}" for reason in re.findall(r"`([a-z_]+)`", row.split("|")[1])}
    assert {"error.game_full", "reason.too_expensive"} <= keys
    assert sorted(keys - stems(ENGLISH)) == []


# Each term of the rule sheet has the words that must not replace it. A "Runde" is a tournament's round.
NOT_THE_AUTHORS_WORD = {
    "Spielzug": r"\bRunden?\b",
    "Aktion": r"Schritt [123]|(ersten|zweiten|dritten|diesem) Schritt\b|(hat|aus|[Dd]ie) drei Schritte",
    "Wertigkeit": r"\bWert\b",
    "gekaufte Figuren": r"Reserve",
    "Vorrat": r"\b(Lager|Bestand|Nachschubs?stapel)\b",
    "umdrehen": r"Verräter (drehen|wenden|kaufen)|zurück(zu)?drehen",
    "Verräter d5": r"\bTx?[a-h][1-8]\b",
}


def test_german_uses_the_terms_of_the_rule_sheet():
    german = {key: text.replace("\u00ad", "") for key, text in FILES["de"].items()}
    wrong = [
        f"{key}: say {term}"
        for key, text in german.items()
        for term, pattern in NOT_THE_AUTHORS_WORD.items()
        if re.search(pattern, text) and not (term == "Spielzug" and "round" in ENGLISH.get(key, "").lower())
    ]
    assert wrong == []
    for key in ("table.your_cards", "rules.section.cards", "table.step.gamble.help"):
        assert "Aktionskarte" in german[key]
