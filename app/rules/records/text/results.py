"""Reads a result as people write it: `1-0 (Black resigns)`, `White wins on time`, `½-½`."""

import re
from typing import Final

from app.rules.records.record import KING_CAPTURED, MAX_TEXT_LENGTH, TURN_LIMIT, UNFINISHED, UNSTATED

from .spelling import COLOR_WORDS, plain, without_comments

_REASONS: Final = {
    KING_CAPTURED: "(king )?captured|king capture|koenig geschlagen|(check)?mated?|(schach)?matt",
    "resignation": "resign(s|ed|ation)?|g(ives|ave) up|aufgabe|g(ibt|ab) auf|(hat )?aufgegeben",
    "timeout": "time ?out|(lost |loses |forfeits |(ran )?out of )?time( forfeit)?|flag(ged| fell)"
    "|(verliert )?(auf )?zeit(ueberschreitung)?",
    "agreement": "(mutual )?agreement|agreed|einigung|vereinbarung|vereinbart",
    "abandoned": "abandoned|left( the game)?",
    TURN_LIMIT: "turn limit|zuglimit",
    "aborted": "aborted|abgebrochen",
    "admin": "admin",
    "forfeit": "forfeit|kampflos",
    UNFINISHED: r"unfinished|unbeendet|offen|\*",
}
_WITH_A_LOSER: Final = (KING_CAPTURED, "resignation", "timeout", "abandoned")
_COLOR: Final = "|".join(COLOR_WORDS)
SCORE: Final = "1 ?[-:] ?0|0 ?[-:] ?1|(?:1[/⁄]2|0[.,]5) ?[-:] ?(?:1[/⁄]2|0[.,]5)"
_OUTCOME: Final = re.compile(
    rf"\b(?:{SCORE}|drawn?|remis|unentschieden|no winner|(?:{_COLOR}) (?:wins|won|gewinnt|siegt))\b"
    rf"|^(?:{_COLOR})(?= ?(?:$|[(,]|by |on |durch ))"
)
_LOSER: Final = re.compile(rf"({_COLOR})(?:'s)? (.*)")
_FILLERS: Final = re.compile(r"\b(?:by|on|durch)\b|[-,:;.!_()]")
_OPPONENT: Final = {"white": "black", "black": "white"}
_EXPECTED: Final = "like 'White wins (resignation)', 'draw (agreement)' or 'unfinished'"


def read_result(value: str) -> dict[str, str | None]:
    """Returns the `result` of the JSON form. Raises ValueError if the words are no result."""
    if len(value) > MAX_TEXT_LENGTH:
        raise ValueError(_EXPECTED)
    # Chess programs put the reason in braces, which otherwise hold a comment.
    text = re.sub("{([^{}]*)}", lambda found: f"({found[1]})" if _reason(found[1])[0] else "", plain(value))
    text = without_comments(text).strip()
    if text.count("(") != text.count(")"):
        raise ValueError(_EXPECTED)
    outcomes = _OUTCOME.findall(text)
    rest = _OUTCOME.sub("", text).strip(" ,:;.!-")
    reason, loser = _reason(rest)
    winners = {*map(_winner, outcomes), *([_OPPONENT[loser]] if loser else [])}
    if len(winners) > 1:
        raise ValueError("one outcome, but its parts name different winners")
    winner = next(iter(winners), None)
    if reason:
        return {"winner": winner, "reason": reason}
    # The brackets show that a reason which this release does not know is at least whole.
    if (unknown := re.fullmatch(r"\( ?([a-z_][a-z_ ]*?) ?\)", rest)) and not re.search(_COLOR, rest):
        return {"winner": winner, "reason": unknown[1].replace(" ", "_")}
    if outcomes and "no winner" not in outcomes and not _FILLERS.sub("", rest).strip():
        return {"winner": winner, "reason": UNSTATED if winner else "agreement"}
    raise ValueError(_EXPECTED)


def _winner(outcome: str) -> str | None:
    score = re.sub("[ :-]", "", outcome)
    return COLOR_WORDS.get(outcome.split()[0]) or {"10": "white", "01": "black"}.get(score)


def _reason(text: str) -> tuple[str | None, str | None]:
    """Returns the reason that the words give if they are known, and the loser if they name one."""
    words, loser = " ".join(_FILLERS.sub(" ", text).split()), None
    if found := _LOSER.fullmatch(words):
        words, loser = found[2], COLOR_WORDS[found[1]]
    for reason, pattern in _REASONS.items():
        if re.fullmatch(pattern, words) and not (loser and reason not in _WITH_A_LOSER):
            return reason, loser
    return None, None
