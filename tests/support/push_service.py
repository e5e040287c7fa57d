"""Runs a push service on loopback that checks each signature, and decrypts as a browser would."""

import base64
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.servers import wait_until


def _encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class PushService:
    def __init__(self):
        # This holds the path, headers and body of every request.
        self.received = []
        # This holds the status, headers and text of the next answers. After them the answer is 201.
        self.answers = []
        self._private_key = ec.generate_private_key(ec.SECP256R1())
        self._public_key = self._private_key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self._auth = secrets.token_bytes(16)
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, headers, text = service.answers.pop(0) if service.answers else (201, {}, "")
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text.encode())
                service.received.append((self.path, self.headers, body))

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {"GAMBLE_CHESS_PUSH_SERVICES": self.origin}
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def subscription(self, device):
        keys = {"p256dh": _encode(self._public_key), "auth": _encode(self._auth)}
        return {"endpoint": f"{self.origin}/{device}", "keys": keys}

    def messages(self, device, at_least=0):
        def found():
            return [self._decrypt(body) for path, _, body in self.received if path == f"/{device}"]

        wait_until(lambda: len(found()) >= at_least)
        return found()

    def signer(self, headers):
        """Checks a request's token for this service (RFC 8292), and returns the key that signed it."""
        fields = dict(
            part.strip().split("=", 1) for part in headers["Authorization"].removeprefix("vapid ").split(",")
        )
        signed, _, signature = fields["t"].rpartition(".")
        r, s = int.from_bytes(_decode(signature)[:32]), int.from_bytes(_decode(signature)[32:])
        _point(_decode(fields["k"])).verify(
            encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(_decode(signed.partition(".")[2]))
        assert claims["aud"] == self.origin
        assert claims["sub"].startswith(("mailto:", "https:"))
        assert 11 * 3600 < claims["exp"] - time.time() <= 12 * 3600
        return fields["k"]

    def _decrypt(self, body):
        """Decrypts by RFC 8291 itself, and not by the library that the server encrypts with."""
        salt, sender, ciphertext = body[:16], body[21:86], body[86:]
        shared = self._private_key.exchange(ec.ECDH(), _point(sender))
        material = HKDF(
            hashes.SHA256(), 32, self._auth, b"WebPush: info\0" + self._public_key + sender
        ).derive(shared)
        key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(key).decrypt(nonce, ciphertext, None).rstrip(b"\0").removesuffix(b"\2"))
