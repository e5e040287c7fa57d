"""Tells how far a link to this server reaches, so that a page can warn of a link that others cannot open."""

from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

_HOME_NETWORK_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box", ".test")


def reach_of(url: str) -> Literal["device", "network", "world"]:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "device"
        return "network" if "." not in host or host.endswith(_HOME_NETWORK_SUFFIXES) else "world"
    if address.is_loopback or address.is_unspecified:
        return "device"
    return "world" if address.is_global else "network"
