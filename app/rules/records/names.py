"""Cleans a player's name by one rule, whether it comes in a request or in a record."""

import re
from typing import Final

# This matches controls, line breaks, half a surrogate pair, and the marks that reverse the text after them.
_CONTROLS: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Padding consists of spaces, direction marks and blank letters.
_PADDING: Final = (
    r"\s\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufeff\uffa0"
)
# Joiners, variation selectors and tags are invisible too, but can belong to a name's last character.
_MODIFIERS: Final = (
    r"\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_UNPADDED: Final = re.compile(f"[^{_PADDING}](?:.*[^{_PADDING}])?", re.DOTALL)
_VISIBLE: Final = re.compile(f"[^{_PADDING}{_MODIFIERS}]")


def clean_name(text: str, *, strict: bool = False) -> str:
    """Strips spaces and direction marks from a name. Returns "" if nothing in the name is visible.

    A control character inside the name is dropped, or with `strict` raises ValueError.
    """
    if strict and _CONTROLS.search(_unpadded(text)):
        raise ValueError("a name is one line, without control characters")
    name = _unpadded(without_controls(text))
    return name if _VISIBLE.search(name) else ""


def without_controls(text: str) -> str:
    """Drops control characters, but turns a line break or a tab into a space."""
    return _CONTROLS.sub(lambda found: " " * found[0].isspace(), text)


def _unpadded(text: str) -> str:
    found = _UNPADDED.search(text)
    return found[0] if found else ""
