"""Describes the two tunnel programs: how each is started, and how it announces its address."""

import re
import shutil
from typing import NamedTuple

from app.errors import UserError


class Program(NamedTuple):
    arguments: tuple[str, ...]
    address: re.Pattern[str]
    # Lines that match say nothing that the host must know.
    chatter: re.Pattern[str]
    is_permanent: bool
    advice: str


PROGRAMS = {
    "tailscale": Program(
        ("funnel", "{port}"),
        re.compile(r"https://[\w.-]+\.ts\.net(:\d+)?"),
        re.compile(r"^Available on the internet"),
        is_permanent=True,
        advice="Check that Tailscale is logged in. On Linux, run once: sudo tailscale set --operator=$USER",
    ),
    "cloudflared": Program(
        ("tunnel", "--no-autoupdate", "--url", "http://127.0.0.1:{port}"),
        # A failed request for a tunnel quotes the address of Cloudflare's own API.
        re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com"),
        re.compile(r"\bINF\b"),
        is_permanent=False,
        advice="Check this computer's connection to the internet.",
    ),
}

_HOW_TO_GET_ONE = """Install one of these, and start again:
  tailscale    gives a permanent address, and needs a free account: https://tailscale.com/download
  cloudflared  gives a new address at each start, and needs no account:
               https://github.com/cloudflare/cloudflared/releases"""


def installed_program(wanted: str) -> str:
    """Returns the name of the program to use. Raises UserError if it is not on the PATH."""
    names = [wanted] if wanted else list(PROGRAMS)
    if found := next(filter(shutil.which, names), None):
        return found
    raise UserError(f"--share found no {' and no '.join(names)} on the PATH. {_HOW_TO_GET_ONE}")
