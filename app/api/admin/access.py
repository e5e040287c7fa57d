"""Decides who may use the admin pages: it checks passwords and sessions, and refuses forged requests."""

import hashlib
import hmac
import math
import secrets
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from app.admin.abuse import AbuseService
from app.admin.queries.sessions import Allowance
from app.admin.service import AdminService
from app.api.addresses import client_address, origin_is_ours
from app.api.dependencies import service
from app.api.proofs import cookie_name
from app.games.model.refusal import Refusal

SESSION_SECONDS = 12 * 3600
TRIES_PER_ADDRESS = Allowance(burst=10, interval_ms=60_000)
# This limit stops guessing from many addresses. It can keep the admin out meanwhile, but ends no session.
TRIES_IN_ALL = Allowance(burst=200, interval_ms=3000)


class Session(NamedTuple):
    # The database knows a session by its key, which depends on the password. So a new password ends them all.
    key: str
    csrf_token: str
    # The audit log keeps this network address.
    source: str


AdminDep = Annotated[AdminService, service("admin")]
AbuseDep = Annotated[AbuseService, service("abuse")]


def _keyed_hash(key: str, message: str) -> str:
    return hmac.new(key.encode(errors="replace"), message.encode(errors="replace"), "sha256").hexdigest()


def _equal(one: str, other: str) -> bool:
    """Compares digests in constant time, so that not even the length of a secret shows."""
    first, second = (hashlib.sha256(text.encode(errors="surrogatepass")).digest() for text in (one, other))
    return hmac.compare_digest(first, second)


def _password(request: Request) -> str:
    """Returns the admin's password. Refuses if there is none, or if a change comes from another site."""
    password: str = request.app.state.settings.admin_password
    if not password:
        raise Refusal("admin_off", "set GAMBLE_CHESS_ADMIN_PASSWORD and start the server again")
    if request.method != "GET" and not origin_is_ours(request):
        raise Refusal(
            "bad_origin", "the request came from another site, or by an address other than --public-url"
        )
    return password


async def log_in(request: Request, admin: AdminService, guess: str) -> str:
    """Returns a new session's token."""
    password, address = _password(request), client_address(request)
    allowances = {address: TRIES_PER_ADDRESS, "*": TRIES_IN_ALL}
    # The try is counted before the guess is compared, so that a refused try tells nothing about the password.
    if wait := await admin.spend_try(allowances):
        seconds = math.ceil(wait / 1000)
        raise Refusal(
            "rate_limited", f"too many wrong passwords; try again in {seconds} s", retry_after=seconds
        )
    if not _equal(guess, password):
        raise Refusal("wrong_password", "that is not the password")
    token = secrets.token_urlsafe(32)
    await admin.log_in(_keyed_hash(password, token), SESSION_SECONDS, address, refund=allowances)
    return token


async def current_session(request: Request, admin: AdminDep) -> Session:
    """Finds the session of a bearer token or a cookie. A change by cookie needs the CSRF token too."""
    password = _password(request)
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials.strip() if scheme.lower() == "bearer" else ""
    token = bearer or request.cookies.get(cookie_name(request, "admin"), "")
    session = Session(_keyed_hash(password, token), _keyed_hash(token, "csrf"), client_address(request))
    if not token or not await admin.is_logged_in(session.key):
        raise Refusal("not_logged_in", "log in first")
    if request.method != "GET" and not bearer:
        proof = request.headers.get("x-csrf-token") or str((await request.form()).get("csrf", ""))
        if not _equal(proof, session.csrf_token):
            raise Refusal("bad_csrf", "the CSRF token is missing or from another login; reload the page")
    request.state.admin = session
    return session


SessionDep = Annotated[Session, Depends(current_session)]
