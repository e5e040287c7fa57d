"""Reads a record from a file, in whichever encoding and form it was saved."""

import re
from typing import Final

from .decoding import ENCODINGS_IN_WORDS, text_of
from .errors import UnreadableRecord
from .json_text import read_json
from .record import MAX_RECORD_BYTES, Record
from .text.reading import read_text

_LINE_END: Final = re.compile("\r{1,2}\n|\r")
# A mail program puts these marks in front of the lines that it quotes.
_QUOTE_MARKS: Final = re.compile(r"^(?:[^\S\n]*+[>|])++", re.MULTILINE)
_JSON_START: Final = re.compile(r'^[^\S\n]*+(\{)\s*+(?:["“”„\'}/]|\Z)', re.MULTILINE)


def read_record(data: bytes | str) -> Record:
    """Reads a record in either form. Raises UnreadableRecord if no game can be made out.

    A record that is only illegal or cut off is returned, so that `verify` can say where.
    """
    if len(data) > MAX_RECORD_BYTES:
        raise UnreadableRecord("too_large", limit=MAX_RECORD_BYTES)
    text = data if isinstance(data, str) else text_of(data)
    if text is None:
        raise UnreadableRecord("bad_field", field="encoding", expected=ENCODINGS_IN_WORDS)
    # Text that a caller has decoded may still hold a byte-order mark.
    text = _QUOTE_MARKS.sub("", _LINE_END.sub("\n", text).replace("\ufeff", ""))
    if start := _JSON_START.search(text):
        return read_json(text, start.start(1))
    return read_text(text)
