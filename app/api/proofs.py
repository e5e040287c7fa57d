"""Finds a request's token or key, in the Authorization header, a socket's hello or the cookie."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.games.model.refusal import Refusal
from app.players.identity.model import Caller, Proof
from app.players.identity.service import Players

from .addresses import base_url, origin_is_ours

# Releases up to 1.1.0 set the player's cookie under this name, which all installations on a host share.
_UNTAGGED_COOKIE = "gamble_chess_player"
# Browsers keep no cookie for longer than this.
_COOKIE_SECONDS = 400 * 24 * 3600


def require_own_origin(connection: HTTPConnection) -> None:
    if not origin_is_ours(connection):
        raise Refusal("bad_origin", "this page's origin is not the server's; is --public-url set right?")


def only_reads(connection: HTTPConnection) -> bool:
    return connection.scope.get("method") in ("GET", "HEAD")


def cookie_name(connection: HTTPConnection, kind: str = "player") -> str:
    """Tags the name, so that two installations on one host do not overwrite each other's cookies."""
    return f"gamble_chess_{kind}_{connection.app.state.players.installation_tag}"


def key_in_browser(connection: HTTPConnection) -> str | None:
    cookies = connection.cookies
    return cookies.get(cookie_name(connection)) or cookies.get(_UNTAGGED_COOKIE) or None


def cookie_key(connection: HTTPConnection) -> str | None:
    """Returns the cookie's key. Browsers send it unasked, so changes and sockets must show our Origin."""
    key = key_in_browser(connection)
    if key is None or only_reads(connection):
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
    """Identifies the caller by `shown`, or else by the cookie. `or_spectator` ignores an unknown cookie."""
    players: Players = connection.app.state.players
    if shown != Proof():
        return await players.identify(shown, connection.path_params.get("game_id", ""))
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
    name, path = cookie_name(connection), _cookie_path(connection)
    response.set_cookie(name, key, _COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")  # type: ignore[arg-type]


def delete_cookie(connection: HTTPConnection, response: Response) -> None:
    """Deletes the player's cookie. An untagged one with another key is another installation's, and stays."""
    for name in (cookie_name(connection), _UNTAGGED_COOKIE):
        if connection.cookies.get(name) == key_in_browser(connection):
            response.delete_cookie(name, path=_cookie_path(connection))


def _cookie_path(connection: HTTPConnection) -> str:
    return connection.app.state.settings.root_path or "/"
