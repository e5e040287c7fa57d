"""Where a request carries its token or key: the Authorization header, a socket's hello, or the cookie."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.games.model.refusal import Refusal
from app.players.model import Caller, Proof
from app.players.service import Players

from .addresses import base_url, origin_is_ours

COOKIE = "gamble_chess_player"
# The longest that browsers allow.
_COOKIE_SECONDS = 400 * 24 * 3600


def require_own_origin(connection: HTTPConnection) -> None:
    if not origin_is_ours(connection):
        raise Refusal("bad_origin", "this page's origin is not the server's; is --public-url set right?")


def _only_reads(connection: HTTPConnection) -> bool:
    return connection.scope.get("method") in ("GET", "HEAD")


def cookie_key(connection: HTTPConnection) -> str | None:
    """A browser sends the cookie unasked, so a change or a socket must also show the site's own Origin."""
    key = connection.cookies.get(COOKIE) or None
    if key is None or _only_reads(connection):
        return key
    require_own_origin(connection)
    return key if "origin" in connection.headers else None


def header_proof(connection: HTTPConnection) -> Proof:
    scheme, _, secret = connection.headers.get("authorization", "basic").partition(" ")
    match scheme.lower(), secret.strip():
        # A browser adds Basic credentials by itself behind a proxy that asks for a password.
        case "basic", _:
            return Proof()
        case "player", key:
            return Proof(key=key)
        case "bearer", token if token:
            return Proof(token=token)
    raise Refusal("bad_token", "send Authorization: Bearer TOKEN for a seat, or Player KEY for a player")


async def identify(connection: HTTPConnection, shown: Proof, *, or_spectator: bool = False) -> Caller:
    """What is shown outranks the cookie. With `or_spectator`, a cookie whose key has ended counts as none."""
    players: Players = connection.app.state.players
    if shown != Proof():
        return await players.identify(shown)
    proof = Proof(key=cookie_key(connection))
    try:
        return await players.identify(proof)
    except Refusal:
        if or_spectator:
            return Caller()
        raise


def set_cookie(connection: HTTPConnection, response: Response, key: str) -> None:
    origin = connection.headers.get("origin")
    # A proxy may hide the scheme, but the page's origin does not.
    secure = connection.scope["scheme"] == "https" or (origin or base_url(connection)).startswith("https:")
    path = connection.app.state.settings.root_path or "/"
    response.set_cookie(COOKIE, key, _COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")  # type: ignore[arg-type]
