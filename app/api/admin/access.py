"""Who may use the admin pages: the password, sessions, and the defence against forged requests."""

import hashlib
import hmac
import math
import secrets
from typing import Annotated, NamedTuple
from urllib.parse import parse_qsl

from fastapi import Depends, Request

from app.admin.queries.sessions import Allowance
from app.admin.service import AdminService
from app.api.addresses import client_address, origin_is_ours
from app.api.proofs import cookie_name
from app.games.model.refusal import Refusal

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


async def _service(request: Request) -> AdminService:
    service: AdminService = request.app.state.admin
    return service


AdminDep = Annotated[AdminService, Depends(_service)]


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
        raise Refusal("admin_off", "set GAMBLE_CHESS_ADMIN_PASSWORD and start the server again")
    if request.method != "GET" and not origin_is_ours(request):
        raise Refusal(
            "bad_origin", "the request came from another site, or by an address other than --public-url"
        )
    return password


async def form_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


async def log_in(request: Request, admin: AdminService, guess: str) -> str:
    """Returns a new session's token."""
    password, address = _password(request), client_address(request)
    allowances = {address: TRIES_PER_ADDRESS, "*": TRIES_IN_ALL}
    # Paid before the password is looked at, so that a refused try tells nothing about it.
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
    """By a bearer token or by the cookie. As browsers send that by themselves, it alone changes nothing."""
    password = _password(request)
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials.strip() if scheme.lower() == "bearer" else ""
    token = bearer or request.cookies.get(cookie_name(request, "admin"), "")
    session = Session(_keyed_hash(password, token), _keyed_hash(token, "csrf"), client_address(request))
    if not token or not await admin.is_logged_in(session.key):
        raise Refusal("not_logged_in", "log in first")
    if request.method != "GET" and not bearer:
        proof = request.headers.get("x-csrf-token") or (await form_of(request)).get("csrf", "")
        if not _equal(proof, session.csrf_token):
            raise Refusal("bad_csrf", "the CSRF token is missing or from another login; reload the page")
    request.state.admin = session
    return session


SessionDep = Annotated[Session, Depends(current_session)]
Form = Annotated[dict[str, str], Depends(form_of)]
