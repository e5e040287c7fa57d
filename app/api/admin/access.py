"""Who may use the admin's desk: the password, sessions, and the defence against forged requests."""

import hashlib
import hmac
import math
import secrets
from typing import Annotated, NamedTuple
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from sqlalchemy import Connection

from app.admin.queries import sessions
from app.admin.queries.audit import Deed
from app.admin.queries.sessions import Allowance
from app.api.addresses import client_address, origin_is_ours
from app.api.dependencies import GamesDep
from app.games.model.refusal import Refusal
from app.games.service import Games

COOKIE = "gamble_chess_admin"
SESSION_SECONDS = 12 * 3600
TRIES_PER_ADDRESS = Allowance(burst=10, interval_ms=60_000)
# Against guessing from many addresses. It can keep the admin out meanwhile, but ends no session.
TRIES_IN_ALL = Allowance(burst=200, interval_ms=3000)


class Session(NamedTuple):
    # What the database knows it by. It depends on the password, so a new password ends every session.
    key: str
    csrf_token: str
    # For the audit log.
    source: str


def _keyed_hash(key: str, message: str) -> str:
    return hmac.new(key.encode(errors="replace"), message.encode(errors="replace"), "sha256").hexdigest()


def _equal(one: str, other: str) -> bool:
    """In constant time, and by digests, so that not even the length shows."""
    first, second = (hashlib.sha256(text.encode(errors="surrogatepass")).digest() for text in (one, other))
    return hmac.compare_digest(first, second)


def _password(request: Request) -> str:
    """The first check of every request."""
    password: str = request.app.state.settings.admin_password
    if not password:
        raise Refusal("admin_off", "set GAMBLE_CHESS_ADMIN_PASSWORD and start the server again", status=403)
    if request.method != "GET" and not origin_is_ours(request):
        raise Refusal(
            "bad_origin", "the request came from another site, or by an address other than --public-url"
        )
    return password


async def form_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


async def log_in(request: Request, games: Games, guess: str) -> str:
    """Returns a new session's token."""
    password, address = _password(request), client_address(request)
    allowances = {address: TRIES_PER_ADDRESS, "*": TRIES_IN_ALL}
    now = games.timekeeper.reading().time
    # Paid before the password is looked at, so that a refused try tells nothing about it.
    if wait := await games.store.write(sessions.spend_try, allowances, now):
        seconds = math.ceil(wait / 1000)
        raise Refusal(
            "rate_limited", f"too many wrong passwords; try again in {seconds} s", retry_after=seconds
        )
    if not _equal(guess, password):
        raise Refusal("wrong_password", "that is not the password", status=401)
    token = secrets.token_urlsafe(32)

    def admit(connection: Connection) -> None:
        sessions.refund_try(connection, allowances)
        sessions.open_session(connection, _keyed_hash(password, token), now, now + SESSION_SECONDS * 1000)
        Deed(now, address, "login", None, {}).write(connection)

    await games.store.write(admit)
    return token


async def current_session(request: Request, games: GamesDep) -> Session:
    """By a bearer token or by the cookie. As browsers send that by themselves, it alone changes nothing."""
    password = _password(request)
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials.strip() if scheme.lower() == "bearer" else ""
    token = bearer or request.cookies.get(COOKIE, "")
    session = Session(_keyed_hash(password, token), _keyed_hash(token, "csrf"), client_address(request))
    now = games.timekeeper.reading().time
    if not token or not await games.store.read(sessions.session_is_open, session.key, now):
        raise Refusal("not_logged_in", "log in first", status=401)
    if request.method != "GET" and not bearer:
        proof = request.headers.get("x-csrf-token") or (await form_of(request)).get("csrf", "")
        if not _equal(proof, session.csrf_token):
            raise Refusal(
                "bad_csrf", "the CSRF token is missing or from another login; reload the page", status=403
            )
    request.state.admin = session
    return session


Admin = Annotated[Session, Depends(current_session)]
Form = Annotated[dict[str, str], Depends(form_of)]
