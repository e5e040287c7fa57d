"""The tables of players, their devices and their games."""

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
    # The admin has chosen the name.
    Column("name_locked", Boolean, nullable=False, server_default=false()),
    Index("players_by_date", "created_at"),
)

# One for each key that proves a player.
devices = Table(
    "devices",
    metadata,
    Column("id", Key, primary_key=True),
    player_key(),
    Column("key_hash", Key, nullable=False),
    # Like "Firefox, Android"; empty for a program.
    Column("label", Text, nullable=False),
    # The kind of code that added it; `first` if it came with the player.
    Column("added_by", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # When its last socket closed. While one stays open, this is renewed each hour.
    Column("seen_at", BigInteger, nullable=False),
    Index("devices_by_key", "key_hash", unique=True),
    Index("devices_by_player", "player_id"),
)

# What adds a device to a player: a `code` of ten minutes, a `recovery` link, or one from the `admin`.
device_codes = Table(
    "device_codes",
    metadata,
    Column("code_hash", Key, primary_key=True),
    player_key(),
    Column("kind", Text, nullable=False),
    # The device that asked for a `code`.
    device_key(nullable=True),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    # The id of the device that used it up.
    Column("used_by", Key),
    Index("device_codes_by_player", "player_id"),
    Index("device_codes_by_device", "device_id"),
)

# A token that stands for a seat's own in one game, until it is ended or the device that asked is removed.
seat_links = Table(
    "seat_links",
    metadata,
    device_key(primary_key=True),
    game_key(),
    Column("token_hash", Key, nullable=False),
    Column("seat_hash", Text, nullable=False),
    # The token follows from this and the device's key, so the device can be shown it again.
    Column("salt", Text, nullable=False),
    Index("seat_links_by_game", "game_id", "token_hash"),
)

# Each player's games, written with the game's own row.
player_games = Table(
    "player_games",
    metadata,
    game_key(),
    Column("color", SmallInteger, primary_key=True, autoincrement=False),
    player_key(),
    Column("opponent_id", Key),
    Column("opponent_key", Key, nullable=False),
    Column("ended_at", BigInteger),
    # `win`, `draw` or `loss`, if the game is over and counts.
    Column("outcome", Text),
    # Set while the opponent offers a rematch.
    Column("offered_at", BigInteger),
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Index("player_games_by_end", "player_id", "ended_at", "game_id"),
    Index("player_games_by_opponent", "player_id", "opponent_id", "outcome"),
    partial_index("player_games_by_offer", "player_id", "offered_at"),
)
