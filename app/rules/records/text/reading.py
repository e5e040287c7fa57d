"""The text form, line by line: a title, named lines, and one turn to a line."""

import re
from dataclasses import replace
from typing import Final

from app.rules.model.notation import ACTIONS
from app.rules.records.errors import Place, RecordError, UnreadableRecord
from app.rules.records.json_form import record_from_json
from app.rules.records.record import MAX_ACTIONS, Record

from .fields import Fields
from .hidden_cards import fill_in_cards
from .spelling import COLOR_WORDS, ENGLISH_LETTERS, UNKNOWN_CARD, actions_in, is_action, plain
from .transcript import Transcript, TurnLine

_LABEL: Final = re.compile(
    r"[>* -]*(?:(?P<deal>deal|start|karten)\b|(?:(?:turn|zug|runde) ?)?(?P<number>[0-9]{1,6})(?![0-9]))?"
    rf"[ .):]*(?:(?P<color>{'|'.join(COLOR_WORDS)})\b[ :]*)?"
)
_BARE_CARD: Final = re.compile(r"(?:(?:card|karte) ?:? ?)?([0-9]+|\?)")
# What a cut leaves of the line that `write_text` puts last.
_HALF_A_RESULT: Final = re.compile(
    r"result:(?: (?:wh?i?t?|bl?a?c?|dr?a?|no?|no wi?n?n?e?r?|(?:white|black) wi?n?|[^()]*\([^)]*))?"
)
_WORDS_OF_TITLE: Final = 1000
# No word of a title looks like this, though it may be no action either.
_NOTATION: Final = re.compile(r"[A-Za-z]@[a-z]\d|[a-z]\d[-x]?[a-z]\d|Tx?[a-h]\d|(?:card|buy|play|die):.+")
_COMMENT: Final = re.compile(r"(?:^|\s)(?:#|//).*")


def read_text(text: str) -> Record:
    fields = Fields()
    *whole_lines, last_line = text.split("\n")
    ends_in_result = _HALF_A_RESULT.fullmatch(plain(last_line[:99]))
    turns = _sort_lines(whole_lines if ends_in_result else [*whole_lines, last_line], fields)
    if not turns and not fields.has_result and len(fields.document()) == 1:
        raise UnreadableRecord("not_a_record")
    record = record_from_json(fields.document())
    # Only a server has a seed, and it leaves nothing out: there, a gap is damage.
    transcript = Transcript(record.options, exact=record.fairness.seed is not None)
    lines = [_turn_line(line, number, fields.letters) for number, line in turns]
    flaw = transcript.follow(lines)
    is_cut = _is_half_a_word(flaw, text) if flaw else ends_in_result
    if is_cut and not fields.has_result:
        flaw = RecordError("cut_off")
    entries = transcript.entries
    return replace(
        record,
        actions=tuple(fill_in_cards(entries)),
        unseen=frozenset(index for index, entry in enumerate(entries) if entry.action == UNKNOWN_CARD),
        lines=tuple(entry.line for entry in entries),
        flaw=flaw,
    )


def _sort_lines(lines: list[str], fields: Fields) -> list[tuple[int, str]]:
    """Hands the named lines to `fields`, and returns the turns with their line numbers."""
    turns: list[tuple[int, str]] = []
    closed = False
    words = 0
    for number, raw in enumerate(lines, 1):
        line = plain(_COMMENT.sub("", raw)) if raw else ""
        if not any(map(str.isalnum, line)):
            continue
        turn = _turn_line(line, number, fields.letters)
        # A title counts too, with room to spare, so that no file takes long to refuse.
        words += len(turn.words) or 1
        if words > MAX_ACTIONS + _WORDS_OF_TITLE:
            raise UnreadableRecord("too_many_actions", Place(number), limit=MAX_ACTIONS)
        if not _is_turn(turn) or _is_name(turn, line, begun=bool(turns)):
            if fields.take(raw.strip(), number):
                closed = bool(turns) and fields.has_result
                continue
            # Above the turns it is a title, and below the result a signature.
            if not turns or closed:
                continue
        turns.append((number, line))
    return turns


def _turn_line(line: str, line_number: int, letters: dict[str, str]) -> TurnLine:
    label = _LABEL.match(line)
    assert label, "every part of a label is optional"
    rest = line[label.end() :]
    number = 0 if label["deal"] else int(label["number"]) if label["number"] else None
    if number == 0:
        rest = _BARE_CARD.sub(r"card:\1", rest)
    return TurnLine(line_number, number, COLOR_WORDS.get(label["color"]), actions_in(rest, letters))


def _is_turn(turn: TurnLine) -> bool:
    """A turn with a slip in it must not pass for a title, nor "A lucky draw" for a turn."""
    actions = [word for word in turn.words if is_action(word)]
    if turn.number == 0 and turn.words:
        return len(actions) * 2 >= len(turn.words) and len(turn.words) > 1
    if turn.number is not None and (turn.color or (turn.number == 1 and actions)):
        return bool(actions) or not turn.words
    return len(actions) * 2 > len(turn.words) or bool(turn.words and _NOTATION.fullmatch(turn.words[0]))


def _is_name(turn: TurnLine, line: str, *, begun: bool) -> bool:
    """`White: Flip` above the turns names a player, and `White: P@e2 save` is a turn."""
    if begun or turn.number is not None or turn.color is None or not re.search("[:=]", line):
        return False
    return len(turn.words) < 2 or '"' in line


def looks_like_turn(line: str) -> bool:
    return _is_turn(_turn_line(plain(line), 0, ENGLISH_LETTERS))


def _is_half_a_word(flaw: RecordError, text: str) -> bool:
    """The file ends in the middle of the very word that could not be read."""
    word = flaw.place.action or ""
    in_last_line = flaw.place.line == text.count("\n") + 1
    if not in_last_line or is_action(word) or not plain(text[-99:]).endswith(word):
        return False
    return any(whole.lower().startswith(word) for whole in (*ACTIONS, *COLOR_WORDS, "deal", "result"))
