"""Passes the tunnel's state from its keeper to the server's processes, through a file."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from app.environment import PREFIX

# This variable names the file. It is set only under `serve --share`.
STATE_FILE = f"{PREFIX}TUNNEL_STATE"


class TunnelState(NamedTuple):
    program: str
    is_up: bool = False
    # A permanent address stays here while the tunnel is down.
    address: str = ""
    # The program printed this last, before it ended or while it is starting.
    last_words: str = ""

    def write(self, file: Path) -> None:
        draft = file.with_suffix(".part")
        draft.write_text(json.dumps(self))
        draft.replace(file)


def read_tunnel() -> TunnelState | None:
    """Returns the tunnel's present state, or None if there is no tunnel."""
    try:
        return TunnelState(*json.loads(Path(os.environ[STATE_FILE]).read_text()))
    except (KeyError, OSError):
        return None
