"""Defines the tables of players, their devices and their games."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, SmallInteger, Table, Text, false

from app.games.storage.tables import game_key
from app.store.db.columns import Key, metadata, partial_index


def player_key(name: str = "player_id", *, primary_key: bool = False) -> Column[str]:
    reference = ForeignKey("players.id", ondelete="CASCADE")
    return Column(name, Key, reference, primary_key=primary_key, nullable=False)


def device_key(*, primary_key: bool = False, nullable: bool = False) -> Column[str]:
    reference = ForeignKey("devices.id", ondelete="CASCADE")
    return Column("device_id", Key, reference, primary_key=primary_key, nullable=nullable)


players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # This is true if the admin has chosen the name.
    Column("name_locked", Boolean, nullable=False, server_default=false()),
    Index("players_by_date", "created_at"),
)

# Each key that proves a player has a row here.
devices = Table(
    "devices",
    metadata,
    Column("id", Key, primary_key=True),
    player_key(),
    Column("key_hash", Key, nullable=False),
    # A label reads like "Firefox, Android", and is empty for a program.
    Column("label", Text, nullable=False),
    # This is the kind of code that added the device, or `first` if the device came with the player.
    Column("added_by", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # This is when the device's last socket closed. While a socket stays open, it is renewed each hour.
    Column("seen_at", BigInteger, nullable=False),
    Index("devices_by_key", "key_hash", unique=True),
    Index("devices_by_player", "player_id"),
)

# These codes add a device to a player. Their kind is `code` (ten minutes), `recovery` or `admin`.
device_codes = Table(
    "device_codes",
    metadata,
    Column("code_hash", Key, primary_key=True),
    player_key(),
    Column("kind", Text, nullable=False),
    # A code of the kind `code` ends with the device that asked for it.
    device_key(nullable=True),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    # This is the id of the device that used the code up.
    Column("used_by", Key),
    Index("device_codes_by_player", "player_id"),
    Index("device_codes_by_device", "device_id"),
)

# A link's token opens a seat in one game, until the link is ended or the device that asked is removed.
seat_links = Table(
    "seat_links",
    metadata,
    device_key(primary_key=True),
    game_key(),
    Column("token_hash", Key, nullable=False),
    Column("seat_hash", Text, nullable=False),
    # The token is derived from the salt and the device's key, so the device can be shown its link again.
    Column("salt", Text, nullable=False),
    Index("seat_links_by_game", "game_id", "token_hash"),
)

# This index of each player's games is written in the same transaction as the game.
player_games = Table(
    "player_games",
    metadata,
    game_key(),
    Column("color", SmallInteger, primary_key=True, autoincrement=False),
    player_key(),
    Column("opponent_id", Key),
    Column("opponent_key", Key, nullable=False),
    Column("ended_at", BigInteger),
    # The outcome is `win`, `draw` or `loss`, if the game is over and counts.
    Column("outcome", Text),
    # This is set while the opponent offers a rematch.
    Column("offered_at", BigInteger),
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Index("player_games_by_end", "player_id", "ended_at", "game_id"),
    Index("player_games_by_opponent", "player_id", "opponent_id", "outcome"),
    partial_index("player_games_by_offer", "player_id", "offered_at"),
)
