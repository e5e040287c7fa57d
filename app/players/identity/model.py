"""Defines a player, their devices, and who a request comes from."""

import secrets
import string
from typing import NamedTuple

from app.games.model.game import Credential, Seat, hash_token
from app.games.model.refusal import Refusal
from app.games.transitions.seating import ID_LENGTH, new_token

# The token of a seat's link has this prefix, so other tokens need no query.
LINK_PREFIX = "link_"


class Player(NamedTuple):
    id: str
    name: str
    bot: bool
    created_at: int
    name_locked: bool = False

    def seat(self, name: str | None = None, entropy: str | None = None, token: str | None = None) -> Seat:
        """Makes a seat that no token opens, so that a removed device stays out. `token` sets a game's id."""
        token_hash = "player:" + hash_token(f"{self.id}:{token or new_token()}")
        shown = name if name and not self.name_locked else self.name
        return Seat(shown, token_hash, entropy or "", player=self.id, bot=self.bot)


class Device(NamedTuple):
    id: str
    player: Player


class Proof(NamedTuple):
    """Holds the secret that a request or a socket shows. A token outranks a key."""

    token: str | None = None
    key: str | None = None

    def __repr__(self) -> str:
        return "<Proof>"


class Caller(NamedTuple):
    """Says whom a proof has identified. With a seat's link, `device` is the one that asked for the link."""

    credential: Credential | None = None
    device: Device | None = None

    @property
    def by_link(self) -> bool:
        return self.device is not None and isinstance(self.credential, str)

    @property
    def player(self) -> Player | None:
        """Returns the caller's player, whom only a key proves."""
        return self.device.player if self.device and not self.by_link else None


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(ID_LENGTH))


def no_key() -> Refusal:
    return Refusal("no_key", "this needs a player's key, as Authorization: Player KEY")


def bad_key() -> Refusal:
    return Refusal("bad_key", "the key belongs to no player")


def no_such_player() -> Refusal:
    return Refusal("not_found", "there is no player with this id")
