"""Delivers one Web Push message: encrypted for the browser (RFC 8291), signed by this server (RFC 8292)."""

import asyncio
import base64
import json
import logging
import re
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Final
from urllib.parse import urlsplit

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from .endpoints import decode_key, service_of
from .queries import AnySubscription

logger = logging.getLogger(__name__)
# httpx would log each endpoint, which identifies a player's device.
logging.getLogger("httpx").setLevel(logging.WARNING)

_KEEP_SECONDS: Final = 14 * 24 * 3600
# A signature lasts half of the 24 hours that RFC 8292 allows, so that a fast clock gets no message refused.
_SIGNATURE_SECONDS: Final = 12 * 3600
# Apple asks that a signature be renewed at most once an hour.
_RENEWAL_SECONDS: Final = _SIGNATURE_SECONDS // 2
_NO_CONTACT: Final = "mailto:nobody@example.org"
# A name in the public DNS has a dot, and ends neither in a number nor in a word kept for private use.
_PUBLIC_HOST: Final = re.compile(
    r".+\.(?!(localhost|localdomain|local|lan|home|arpa|internal|test|invalid|example)$)[a-z][a-z0-9-]+"
)
_REASON_BYTES: Final = 300
_PAUSES_SECONDS: Final = (0, 2, 30)
_GONE: Final = (404, 410)


def _subject(contact: str) -> str:
    """Returns a contact for the signature. Apple takes only a public HTTPS address or a mail address."""
    with suppress(ValueError):
        site = urlsplit(contact)
        if site.scheme == "https" and _PUBLIC_HOST.fullmatch((site.hostname or "").rstrip(".")):
            return contact
    return _NO_CONTACT


def new_private_key() -> str:
    vapid = Vapid02()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


async def _reason(answer: httpx.Response, endpoint: str) -> str:
    """Returns the start of a refusal's text, without the endpoint, which identifies a player's device."""
    text = b""
    with suppress(httpx.HTTPError):
        async for chunk in answer.aiter_bytes():
            text += chunk
            if len(text) >= _REASON_BYTES:
                break
    device = re.split("[/=]", endpoint.rstrip("/="))[-1]
    return text.decode(errors="replace").replace(device, "[hidden]")[:_REASON_BYTES]


class PushSender:
    def __init__(self, private_key: str, also_trusted: Collection[str]) -> None:
        self._vapid = Vapid02.from_pem(private_key.encode())
        # py_vapid's check of the contact address refuses a path and a port, which RFC 8292 allows.
        self._vapid.conf["no-strict"] = True
        self._also_trusted = also_trusted
        # For each push service and subject, this holds when its signature was made, and the header with it.
        self._signatures: dict[tuple[str, str], tuple[int, dict[str, str]]] = {}
        self._client = httpx.AsyncClient(timeout=10, follow_redirects=False)
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = base64.urlsafe_b64encode(point).decode().rstrip("=")

    async def close(self) -> None:
        await self._client.aclose()

    def _signature(self, service: str, subject: str) -> dict[str, str]:
        now = int(time.time())
        self._signatures = {
            key: signed for key, signed in self._signatures.items() if abs(now - signed[0]) < _RENEWAL_SECONDS
        }
        if (service, subject) not in self._signatures:
            claims = {"aud": service, "sub": subject, "exp": now + _SIGNATURE_SECONDS}
            self._signatures[service, subject] = now, self._vapid.sign(claims)
        return self._signatures[service, subject][1]

    def headers(self, service: str, contact: str, topic: str) -> dict[str, str]:
        headers = self._signature(service, _subject(contact)) | {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(_KEEP_SECONDS),
            "Urgency": "high",
        }
        # Apple is reported to refuse messages that have a topic.
        return headers if service.endswith(".push.apple.com") else headers | {"Topic": topic}

    async def send(self, subscription: AnySubscription, message: Mapping[str, str], topic: str) -> bool:
        """Returns False if the subscription is gone. A message replaces a pending one of its `topic`."""
        service = service_of(subscription.endpoint, self._also_trusted)
        if service is None:
            return False
        body = http_ece.encrypt(
            json.dumps(message, ensure_ascii=False).encode(),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=decode_key(subscription.p256dh),
            auth_secret=decode_key(subscription.auth),
        )
        headers = self.headers(service, subscription.origin, topic)
        for pause in _PAUSES_SECONDS:
            await asyncio.sleep(pause)
            try:
                # The answer is streamed, so that only its start is read, however long it is.
                async with self._client.stream(
                    "POST", subscription.endpoint, content=body, headers=headers
                ) as answer:
                    status = answer.status_code
                    reason = await _reason(answer, subscription.endpoint) if status >= 300 else ""
            except httpx.HTTPError as error:
                logger.warning("The push service %s did not answer: %s", service, type(error).__name__)
                # Only a message that never left is sent again.
                if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                    continue
                break
            if status >= 300:
                level = logging.INFO if status in _GONE else logging.WARNING
                logger.log(level, "The push service %s answered %d: %r", service, status, reason)
            if status in _GONE:
                return False
            if status != 429 and status < 500:
                break
        return True
