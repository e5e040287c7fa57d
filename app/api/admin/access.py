"""Decides who may use the admin pages: it checks passwords and sessions, and refuses forged requests."""

import hashlib
import hmac
import math
import secrets
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from app.admin.abuse import AbuseService
from app.admin.queries.audit import Source
from app.admin.queries.sessions import Allowance
from app.admin.service import AdminService
from app.api.addresses import client_address, origin_is_ours
from app.api.dependencies import service
from app.api.proofs import cookie_name, key_in_browser
from app.games.model.refusal import Refusal
from app.players.identity.model import Player, Proof

SESSION_SECONDS = 12 * 3600
TRIES_PER_ADDRESS = Allowance(burst=10, interval_ms=60_000)
# This limit stops guessing from many addresses. It can keep the admin out meanwhile, but ends no session.
TRIES_IN_ALL = Allowance(burst=200, interval_ms=3000)


class Session(NamedTuple):
    # The database knows a session by its key, which depends on the password. So a new password ends them all.
    key: str
    csrf_token: str
    source: Source
    # This player is an admin without the password. The owner's session has no player.
    player: Player | None

    def require_owner(self) -> None:
        if self.player:
            raise Refusal("not_owner", "only the owner can do that, with the password")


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
    await admin.log_in(_keyed_hash(password, token), SESSION_SECONDS, Source(address), refund=allowances)
    return token


async def _admin_with(request: Request, key: str) -> Player:
    """Returns the player whom the key proves, provided that they are an admin."""
    state = request.app.state
    with suppress(Refusal):
        player: Player | None = (await state.players.identify(Proof(key=key or None))).player
        if player and await state.moderation.is_admin(player):
            return player
    raise Refusal("not_logged_in", "log in first")


async def current_session(request: Request, admin: AdminDep) -> Session:
    """Finds the owner's session, or a player who is an admin. A change by cookie needs the CSRF token."""
    password = _password(request)
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials.strip() if scheme.lower() == "bearer" else ""
    token = bearer or request.cookies.get(cookie_name(request, "admin"), "")
    key, player = _keyed_hash(password, token), None
    shown_key = credentials.strip() if scheme.lower() == "player" else ""
    if shown_key or not token or not await admin.is_logged_in(key):
        token = "" if bearer else shown_key or key_in_browser(request) or ""
        player = await _admin_with(request, token)
    source = Source(client_address(request), player and player.id)
    session = Session(key, _keyed_hash(token, "csrf"), source, player)
    if request.method != "GET" and not (bearer or shown_key):
        proof = request.headers.get("x-csrf-token") or str((await request.form()).get("csrf", ""))
        if not _equal(proof, session.csrf_token):
            raise Refusal("bad_csrf", "the CSRF token is missing or from another login; reload the page")
    request.state.admin = session
    return session


SessionDep = Annotated[Session, Depends(current_session)]
