"""Finds out where a request came from, and by which address its sender knows this server."""

import ipaddress
import re
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.hosting.tunnel.state import read_tunnel

from .reach import reach_of

_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:\d{1,5})?")


def _hosts(connection: HTTPConnection) -> list[str]:
    """Returns the hosts that the browser asked for: `X-Forwarded-Host` first, then `Host`."""
    forwarded = connection.headers.get("x-forwarded-host", "").partition(",")[0].strip()
    return [host.lower() for host in (forwarded, connection.headers.get("host", "")) if _HOST.fullmatch(host)]


def base_url(connection: HTTPConnection) -> str:
    """Returns the site's address as others can use it, with its path prefix and no slash at the end."""
    settings = connection.app.state.settings
    if settings.public_url:
        return str(settings.public_url)
    if settings.share and (tunnel := read_tunnel()) and tunnel.address:
        return tunnel.address
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    host = next(iter(_hosts(connection)), f"localhost:{settings.port}")
    if settings.lan and settings.lan_address and reach_of(f"//{host}") == "device":
        scheme, host = "http", f"{settings.lan_address}:{settings.port}"
    return f"{scheme}://{host}{settings.root_path}"


def origin_is_ours(connection: HTTPConnection) -> bool:
    """Accepts our own Origin or none. Programs send none, and another site's page cannot forge headers."""
    origin = connection.headers.get("origin")
    if origin is None:
        return True
    scheme, _, host = origin.lower().partition("://")
    default_port = ":443" if scheme == "https" else ":80"
    ours = [*_hosts(connection), urlsplit(connection.app.state.settings.public_url).netloc.lower()]
    return bool(host) and host.removesuffix(default_port) in (
        each.removesuffix(default_port) for each in ours
    )


def client_address(connection: HTTPConnection) -> str:
    """Returns the client's address, as a trusted proxy forwards it. For IPv6 it is the household's /64."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
