"""Tests what Apple asks of a push message's signature. Nothing is sent."""

import json
from types import SimpleNamespace

import pytest

from app.players.push import sender
from app.players.push.endpoints import decode_key
from app.players.push.sender import PushSender, new_private_key

APPLE, SITE, HOUR = "https://web.push.apple.com", "https://chess.example.org", 3600


def claims_of(headers):
    return json.loads(decode_key(headers["Authorization"].split(".")[1]))


def test_a_signature_is_kept_for_hours_and_renewed_long_before_it_ends(monkeypatch):
    clock = SimpleNamespace(time=lambda: now)
    monkeypatch.setattr(sender, "time", clock)
    pushing, first_used = PushSender(new_private_key(), []), {}
    for now in range(0, 48 * HOUR, 600):
        headers = pushing.headers(APPLE, SITE, f"game{now}")
        first_used.setdefault(headers["Authorization"], now)
        assert HOUR < claims_of(headers)["exp"] - now <= 24 * HOUR
        other = "https://fcm.googleapis.com"
        assert claims_of(pushing.headers(other, SITE, "game"))["aud"] == other
    assert list(first_used.values()) == list(range(0, 48 * HOUR, 6 * HOUR))


@pytest.mark.parametrize(
    "host",
    ["localhost", "LOCALHOST.:8443", "a.localhost", "127.0.0.1", "[::1]", "10.0.0.2", "pi", "pi.local", "["],
)
def test_an_address_that_is_not_public_is_not_named_as_the_contact(host):
    headers = PushSender(new_private_key(), []).headers(APPLE, f"https://{host}", "game")
    assert claims_of(headers)["sub"] == "mailto:nobody@example.org"


@pytest.mark.parametrize("site", [SITE, f"{SITE}:8443/chess", "https://localhost.example.org"])
def test_a_public_address_is_named_as_the_contact(site):
    assert claims_of(PushSender(new_private_key(), []).headers(APPLE, site, "game"))["sub"] == site
