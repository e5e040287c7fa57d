"""From a file's bytes to a record, in whichever encoding and form it was saved."""

import codecs
import re
from typing import Final

from .errors import UnreadableRecord
from .json_text import read_json
from .record import MAX_RECORD_BYTES, Record
from .text.reading import read_text

# UTF-32 comes first, because its little-endian mark begins like that of UTF-16.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LINE_END: Final = re.compile("\r{1,2}\n|\r")
# What a mail program puts in front of the lines that it quotes.
_QUOTE_MARKS: Final = re.compile(r"^(?:[^\S\n]*+[>|])++", re.MULTILINE)
_JSON_START: Final = re.compile(r'^[^\S\n]*+(\{)\s*+(?:["“”„\'}/]|\Z)', re.MULTILINE)


def read_record(data: bytes) -> Record:
    """Raises UnreadableRecord. One that is only illegal or cut off is returned, for `verify` to say so."""
    if len(data) > MAX_RECORD_BYTES:
        raise UnreadableRecord("too_large", limit=MAX_RECORD_BYTES)
    # Old DOS programs end a file with Ctrl-Z, and a crash can leave it padded with zeros.
    text = _LINE_END.sub("\n", _decode(data)).replace("\ufeff", "").rstrip("\x1a\x00")
    text = _QUOTE_MARKS.sub("", text)
    if start := _JSON_START.search(text):
        return read_json(text, start.start(1))
    return read_text(text)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 without a mark: every other byte of a record's ASCII is zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        # Not as a final chunk, so that a file cut off inside a character is still UTF-8.
        return codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
