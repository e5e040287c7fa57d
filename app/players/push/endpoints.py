"""Reads what a browser's subscription says: its push service and its keys."""

import base64
import re
from collections.abc import Collection
from typing import Final

# These are the push services of Chrome and its kin, Chromium's own builds, Firefox, Safari and Edge.
_KNOWN_SERVICE: Final = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# The pattern is so narrow that no two URL parsers can disagree on an endpoint's host.
_ENDPOINT: Final = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]+)?)/[A-Za-z0-9_.~:/?=&%+-]*")


def service_of(endpoint: str, also_trusted: Collection[str]) -> str | None:
    """Returns the origin of `endpoint`, which is a user's input, or None unless it is a push service's."""
    found = _ENDPOINT.fullmatch(endpoint)
    return found[1] if found and (_KNOWN_SERVICE.fullmatch(found[1]) or found[1] in also_trusted) else None


def decode_key(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
