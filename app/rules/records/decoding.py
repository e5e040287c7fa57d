"""Turns the bytes of a file that somebody saved into text."""

from math import inf
from typing import Final

ENCODINGS_IN_WORDS: Final = "UTF-8, Windows-1252, or UTF-16 with a byte-order mark, and free of NULs"


def text_of(data: bytes) -> str | None:
    """Returns None if the bytes are not text in one of the encodings that editors and shells write."""
    from charset_normalizer import from_bytes

    # The files are short and full of notation, which misleads the library's statistics. So no reading is
    # dropped for looking odd, and of those that are possible, UTF-8 wins.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=inf, preemptive_behaviour=False
    )
    reading = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    return None if reading is None or "\0" in str(reading) else str(reading)
