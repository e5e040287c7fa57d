"""Defines the events about players. `app/wiring.py` lists who hears each.

The first three are published inside the transaction that they speak of, so their subscribers write in it.
"""

from typing import NamedTuple

from app.games.live.broadcasts import Broadcast
from app.games.live.transaction import Transaction

from .model import Player


class PlayerRestricted(NamedTuple):
    """A block, a suspension or a merge may have ruled out what the player has offered or joined."""

    transaction: Transaction
    player_id: str


class PlayersMerged(NamedTuple):
    """The rows of `merged` must move to `kept`, as `merged` is deleted next. A subscriber may refuse."""

    transaction: Transaction
    kept: Player
    merged: Player


class PlayerErased(NamedTuple):
    """The player is deleted next, so whatever no foreign key removes with them must go now."""

    transaction: Transaction
    player_id: str


class RestrictionsChanged(Broadcast, frozen=True):
    """A block or a sanction has come or gone."""


class DeviceChanged(Broadcast, frozen=True):
    """The device whose id is `key` has been removed, or has become another player's."""


class ErasureFinished(Broadcast, frozen=True):
    """A player is gone, so what was built from their games must be forgotten."""
