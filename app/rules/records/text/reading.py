"""Reads the text form line by line: a title, named lines, and one turn to a line."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Final

from app.rules.model.notation import ACTIONS
from app.rules.records.errors import Place, RecordError, UnreadableRecord
from app.rules.records.json_form import record_from_json
from app.rules.records.record import MAX_ACTIONS, MAX_TEXT_LENGTH, Record

from .fields import Fields, named_line
from .hidden_cards import fill_in_cards
from .results import SCORE
from .spelling import (
    COLOR_WORDS,
    ENGLISH_LETTERS,
    UNKNOWN_CARD,
    actions_in,
    is_action,
    plain,
    without_comments,
)
from .transcript import Transcript, TurnLine

_LABEL: Final = re.compile(
    r"[>* -]*(?:(?P<deal>deal|start|karten)\b|(?:(?:turn|zug|runde) ?)?(?P<number>[0-9]{1,6})(?![0-9]))?"
    rf"[ .):]*(?:(?P<color>{'|'.join(COLOR_WORDS)})\b[ :]*)?"
)
_BARE_CARD: Final = re.compile(r"(?:(?:card|karte) ?:? ?)?([0-9]+|\?)")
# This matches what a cut leaves of the line that `write_text` puts last.
_HALF_A_RESULT: Final = re.compile(
    r"result:(?: (?:wh?i?t?|bl?a?c?|dr?a?|no?|no wi?n?n?e?r?|(?:white|black) wi?n?|[^()]*\([^)]*))?"
)
_WORDS_OF_TITLE: Final = 1000
# No word of a title looks like notation, even if the notation is no valid action.
_NOTATION: Final = re.compile(r"[A-Za-z]@[a-z]\d|[a-z]\d[-x]?[a-z]\d|Tx?[a-h]\d|(?:card|buy|play|die):.+")
# Only a download states its edition.
_EDITION_LINE: Final = re.compile(r"^ *Edition:", re.MULTILINE | re.IGNORECASE)
# As in chess, the result may follow the last turn without a name.
_BARE_RESULT: Final = re.compile(
    rf"(?:^| )((?:{SCORE})(?: .*)?|(?:{'|'.join(COLOR_WORDS)}) (?:resigns|resigned|gibt auf)\.?)$"
)
# These limit what a wrapped line is put together from.
_MAX_WRAPPED_LINES: Final = 30
_MAX_JOINED_LENGTH: Final = 2000


def read_text(text: str) -> Record:
    fields = Fields(is_download=bool(_EDITION_LINE.search(text)))
    *whole_lines, last_line = text.split("\n")
    ends_in_result = _HALF_A_RESULT.fullmatch(plain(last_line[:99]))
    turns = _sort_lines(whole_lines if ends_in_result else [*whole_lines, last_line], fields)
    if not turns and not fields.has_result and len(fields.document()) == 1:
        raise UnreadableRecord("not_a_record")
    try:
        record = record_from_json(fields.document())
    except UnreadableRecord as error:
        # Every other field was judged on its own line.
        raise UnreadableRecord(error.reason, Place(fields.lines.get("position")), **error.params) from None
    # Only a server has a seed, and a server leaves nothing out. So beside a seed, a gap is damage.
    transcript = Transcript(record.start, exact=record.fairness.seed is not None)
    lines = [_turn_line(line, number, fields.letters) for number, line in turns]
    _refuse_a_second_game(lines, fields.lines.get("result", 0))
    flaw = transcript.follow(lines)
    is_cut = _is_half_a_word(flaw, text) if flaw else ends_in_result
    if is_cut and not fields.has_result:
        flaw = RecordError("cut_off")
    entries = transcript.entries
    return replace(
        record,
        actions=tuple(fill_in_cards(record.start, entries)),
        unseen=frozenset(index for index, entry in enumerate(entries) if entry.action == UNKNOWN_CARD),
        lines=tuple(entry.line for entry in entries),
        flaw=flaw,
    )


def _sort_lines(lines: list[str], fields: Fields) -> list[tuple[int, str]]:
    """Hands the named lines to `fields`, and returns the turns with their line numbers."""
    turns: list[tuple[int, str]] = []
    closed = False
    words = wrapped_until = 0
    for number, raw in enumerate(lines, 1):
        line = plain(without_comments(raw)) if raw and number > wrapped_until else ""
        if not any(map(str.isalnum, line)):
            continue
        turn = _turn_line(line, number, fields.letters)
        # A title counts too, with room to spare, so that no file takes long to refuse.
        words += len(turn.words) or 1
        if words > MAX_ACTIONS + _WORDS_OF_TITLE:
            raise UnreadableRecord("too_many_actions", Place(number), limit=MAX_ACTIONS)
        named = named_line(raw)
        if named and not (named.is_a_name and _is_turn(turn) and not _is_name(turn, line, begun=bool(turns))):
            if turns and fields.lines.get(named.path, number) < turns[-1][0]:
                raise UnreadableRecord("several_records", Place(number))
            following = takewhile(_may_continue_a_value, lines[number : number + _MAX_WRAPPED_LINES])
            wrapped_until = number + fields.take(named, number, [*following])
            closed = bool(turns) and fields.has_result
        elif turns and not closed and _continues(turns[-1][1], line):
            turns[-1] = turns[-1][0], plain(without_comments(f"{turns[-1][1]} {line}"))
        # Other text is a title above the turns, and a signature below the result.
        elif _is_turn(turn) or (turns and not closed):
            turns.append((number, line))
    if turns and (bare := _BARE_RESULT.search(turns[-1][1])):
        number, line = turns.pop()
        turns += [(number, line[: bare.start()])] if bare.start() else []
        fields.take_bare_result(bare[1], number)
    return turns


def _may_continue_a_value(line: str) -> bool:
    words = line.split()
    if not words or words[0] in ("#", "//") or len(line) > MAX_TEXT_LENGTH or named_line(line):
        return False
    # A single word may look like a move and be the end of a digest.
    return len(words) == 1 or not looks_like_turn(line)


def _continues(turn: str, line: str) -> bool:
    """Says whether the line break fell inside a comment, or inside an action such as `roll 3`."""
    if len(turn) > _MAX_JOINED_LENGTH:
        return False
    if turn.rfind("{") > turn.rfind("}"):
        return True
    last, first = re.split("[ ,;]", turn)[-1], re.split("[ ,;]", line)[0]
    label, earlier_label = _label(line), _label(turn)
    # Where turns are numbered without a full stop, a number in front of an action begins the next turn.
    is_numbered_alike = earlier_label["number"] and earlier_label[0].strip().isdigit() and line != first
    if label["color"] or (label["number"] and (is_numbered_alike or not first.isdigit())):
        return False
    return all(map(is_action, actions_in(f"{last} {first}"))) and not all(map(is_action, actions_in(first)))


def _refuse_a_second_game(lines: list[TurnLine], result_line: int) -> None:
    """Refuses turns that start again, after the result or numbered from the beginning."""
    highest = 0
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        after_result = lines[0].line < result_line < line.line
        counts_on = following is not None and following.number in (1, 2)
        if line.number in (0, 1) and (after_result or (highest > 1 and counts_on)):
            raise UnreadableRecord("several_records", Place(line.line))
        if after_result and line.number is None and not highest:
            raise UnreadableRecord("several_records", Place(line.line))
        highest = max(highest, line.number or 0)


def _label(line: str) -> re.Match[str]:
    label = _LABEL.match(line)
    assert label, "every part of a label is optional"
    return label


def _turn_line(line: str, line_number: int, letters: dict[str, str]) -> TurnLine:
    label = _label(line)
    rest = line[label.end() :]
    number = 0 if label["deal"] else int(label["number"]) if label["number"] else None
    if number == 0:
        rest = _BARE_CARD.sub(r"card:\1", rest)
    return TurnLine(line_number, number, COLOR_WORDS.get(label["color"]), actions_in(rest, letters))


def _is_turn(turn: TurnLine) -> bool:
    """Tells a turn from other text. A turn with a slip is still a turn, and "A lucky draw" is a title."""
    actions = [word for word in turn.words if is_action(word)]
    if turn.number == 0 and turn.words:
        return len(actions) * 2 >= len(turn.words) and len(turn.words) > 1
    if turn.number is not None and (turn.color or (turn.number == 1 and actions)):
        return bool(actions) or not turn.words
    return len(actions) * 2 > len(turn.words) or bool(turn.words and _NOTATION.fullmatch(turn.words[0]))


def _is_name(turn: TurnLine, line: str, *, begun: bool) -> bool:
    """Tells a name from a turn: `White: Flip` above the turns is a name, and `White: P@e2 save` a turn."""
    if begun or turn.number is not None or turn.color is None or not re.search("[:=]", line):
        return False
    return len(turn.words) < 2 or '"' in line


def looks_like_turn(line: str) -> bool:
    return _is_turn(_turn_line(plain(line), 0, ENGLISH_LETTERS))


def _is_half_a_word(flaw: RecordError, text: str) -> bool:
    """Says whether the file ends in the middle of the very word that could not be read."""
    word = flaw.place.action or ""
    in_last_line = flaw.place.line == text.count("\n") + 1
    if not in_last_line or is_action(word) or not plain(text[-99:]).endswith(word):
        return False
    return any(whole.lower().startswith(word) for whole in (*ACTIONS, *COLOR_WORDS, "deal", "result"))
