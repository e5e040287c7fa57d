"""Adds players, their devices and the index of their games. Stored games get no player."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _reference(name: str, table: str, *, primary_key: bool = False, nullable: bool = False) -> sa.Column[str]:
    target = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, Key, target, primary_key=primary_key, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", Key, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("id", Key, primary_key=True),
        _reference("player_id", "players"),
        sa.Column("key_hash", Key, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("added_by", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.Index("devices_by_key", "key_hash", unique=True),
        sa.Index("devices_by_player", "player_id"),
    )
    op.create_table(
        "device_codes",
        sa.Column("code_hash", Key, primary_key=True),
        _reference("player_id", "players"),
        sa.Column("kind", sa.Text, nullable=False),
        _reference("device_id", "devices", nullable=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger),
        sa.Column("used_by", Key),
        sa.Index("device_codes_by_player", "player_id"),
        sa.Index("device_codes_by_device", "device_id"),
    )
    op.create_table(
        "seat_links",
        sa.Column("token_hash", Key, primary_key=True),
        _reference("device_id", "devices"),
        sa.Column("seat_hash", sa.Text, nullable=False),
        sa.Index("seat_links_by_device", "device_id"),
    )
    offered = sa.text("offered_at IS NOT NULL")
    op.create_table(
        "player_games",
        _reference("game_id", "games", primary_key=True),
        sa.Column("color", sa.SmallInteger, primary_key=True, autoincrement=False),
        _reference("player_id", "players"),
        sa.Column("opponent_id", Key),
        sa.Column("opponent_key", Key, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("outcome", sa.Text),
        sa.Column("offered_at", sa.BigInteger),
        sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Index("player_games_by_end", "player_id", "ended_at", "game_id"),
        sa.Index("player_games_by_opponent", "player_id", "opponent_id", "outcome"),
        sa.Index(
            "player_games_by_offer", "player_id", "offered_at", sqlite_where=offered, postgresql_where=offered
        ),
    )
    op.create_table(
        "online_players",
        sa.Column("player_id", Key, primary_key=True),
        _reference("process_id", "processes", primary_key=True),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Index("online_players_by_process", "process_id"),
    )
    op.create_table(
        "device_subscriptions",
        _reference("device_id", "devices", primary_key=True),
        sa.Column("endpoint", Key, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Index("device_subscriptions_by_endpoint", "endpoint", unique=True),
    )
    with op.batch_alter_table("push_subscriptions") as batch:
        batch.add_column(sa.Column("device_id", Key))
        batch.create_foreign_key(
            "push_subscriptions_device", "devices", ["device_id"], ["id"], ondelete="CASCADE"
        )
    op.create_index("push_subscriptions_by_device", "push_subscriptions", ["device_id"])
