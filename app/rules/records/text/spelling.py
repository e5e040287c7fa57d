"""Reads actions as people type them: in any letter case and spacing, in English or German."""

import re
import unicodedata
from typing import Final

from app.rules.model.notation import ACTIONS

UNKNOWN_CARD: Final = "card:?"

ENGLISH_LETTERS: Final = dict(zip("kqrbnp", "KQRBNP", strict=True))
GERMAN_LETTERS: Final = dict(zip("kdtlsb", "KQRBNP", strict=True))
COLOR_WORDS: Final = {"white": "white", "weiss": "white", "black": "black", "schwarz": "black"}


def _by_word(synonyms: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in synonyms.items() for word in words.split()}


_PIECES: Final = _by_word(
    {
        "K": "king koenig ♔ ♚",
        "Q": "queen dame ♕ ♛",
        "R": "rook turm ♖ ♜",
        "B": "bishop laeufer ♗ ♝",
        "N": "knight springer ♘ ♞",
        "P": "pawn pawns bauer bauern ♙ ♟",
    }
)
_VERBS: Final = _by_word(
    {
        "buy": "buy kaufen kauf",
        "card": "card karte",
        "die": "die wuerfel",
        "discard": "discard abwerfen ablegen",
        "draw": "draw ziehen",
        "flip": "flip umdrehen",
        "pass": "pass passen",
        "play": "play spielen",
        "promote": "promote umwandeln",
        "roll": "roll wuerfeln",
        "save": "save sparen",
        "take": "take nehmen",
        "withdraw": "withdraw zuruecknehmen",
    }
)
# `roll 4` is short for `roll die:4`, and `draw 7` for `draw card:7`.
_ANSWERED_BY: Final = {"roll": "die", "draw": "card"}

_SQUARE: Final = "[a-h][1-8]"
_PIECE: Final = "|".join([*_PIECES, "[kqrbnpdtls]"])


def _words_for(*verbs: str) -> str:
    return "|".join(word for word, verb in _VERBS.items() if verb in verbs)


# As in chess, a move may name its piece, and marks such as "!" or "+" may follow an action. Both are ignored.
# "T" is the traitor unless the move is written without a space.
_WORD: Final = re.compile(
    rf"""(?: (?: t(?={_SQUARE}[-x:]?{_SQUARE}) | (?!t[ ]?{_SQUARE})(?:{_PIECE})[ ]? )?
             (?P<origin>{_SQUARE}) [ ]?(?:->|[-x:])?[ ]? (?P<target>{_SQUARE})
             (?:(?:[ ]?=[ ]?)?(?P<promoted>{_PIECE}))?
           | (?P<dropped>{_PIECE}) [ ]?@[ ]? (?P<onto>{_SQUARE})
           | (?:t|traitor|verraeter) [ ]?(?P<capture>x|captures|schlaegt)?[ ]? (?P<traitor>{_SQUARE})
           | ({_words_for("buy", "take", "promote")}) [ ]?:?[ ]? ({_PIECE})
           | ({_words_for("withdraw")}) [ ]?:?[ ]? ({_SQUARE})
           | ({_words_for("play", "discard", "draw")}) [ ]?:?[ ]? (?:(?:card|karte)[ ]?:?[ ]?)? ([0-9]++|\?)
           | ({_words_for("roll", "die")}) [ ]?:?[ ]? ([0-9]++)
           | ({_words_for("card")}) [ ]?:?[ ]? ([0-9]++|\?)
           | ({_words_for("roll", "draw", "flip", "save", "pass")})
         ) (?:[ ]?[!?+\#]+)? (?:[ ]\$[0-9]+)? (?![\w@?]|:[0-9]) | (?P<other>[^ ,;|/.:>*-][^ ,;|]*)""",
    re.VERBOSE,
)
_PLAIN: Final = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "×": "x", "→": "-", "•": "*", "’": "'"}
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys(
        "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f", ""
    )
)
_COMMENT: Final = re.compile(r"\{[^{}]*\}|(?:(?:^|\s)(?:#|//)|#[^\W\d]).*")


def plain(text: str) -> str:
    """Returns the text in lower case, with single spaces, and without what word processors put in."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN).split())


def without_comments(line: str) -> str:
    return _COMMENT.sub(" ", line)


def is_action(word: str) -> bool:
    return word in ACTIONS or word == UNKNOWN_CARD


def actions_in(text: str, letters: dict[str, str] = ENGLISH_LETTERS) -> list[str]:
    """Returns the actions of a `plain` text in the rules' notation. Any other word is kept as it is."""
    words = []
    pieces = _PIECES | letters
    for found in _WORD.finditer(text):
        spelled = _spell(found, pieces)
        words += spelled if all(map(is_action, spelled)) else [found[0]]
    return words


def _spell(found: re.Match[str], pieces: dict[str, str]) -> list[str]:
    if found["origin"]:
        move = found["origin"] + found["target"]
        return [move, f"promote:{pieces.get(found['promoted'])}"] if found["promoted"] else [move]
    if found["dropped"]:
        return [f"{pieces.get(found['dropped'])}@{found['onto']}"]
    if found["traitor"]:
        return [f"T{'x' if found['capture'] else ''}{found['traitor']}"]
    if found["other"]:
        return [found[0]]
    word, *arguments = filter(None, found.groups())
    verb = _VERBS[word]
    if not arguments:
        return [verb]
    argument = arguments[0]
    if verb in _ANSWERED_BY:
        return [verb, f"{_ANSWERED_BY[verb]}:{argument}"]
    return [f"{verb}:{pieces.get(argument, argument)}"]
