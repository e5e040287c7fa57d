"""Adds the lobby and ratings. Stored games are neither public nor rated, and stay as they are."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _player(*, primary_key: bool = False) -> sa.Column[str]:
    target = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", Key, target, primary_key=primary_key, nullable=False)


def _standing() -> list[sa.Column[Any]]:
    return [
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    ]


def _partial_index(name: str, *columns: str) -> None:
    condition = sa.text(f"{columns[-1]} IS NOT NULL")
    op.create_index(name, "games", columns, sqlite_where=condition, postgresql_where=condition)


def upgrade() -> None:
    op.add_column("games", sa.Column("opening_due", sa.BigInteger))
    op.add_column("games", sa.Column("rated", sa.Boolean))
    op.add_column("games", sa.Column("lobby", sa.Text))
    op.add_column("games", sa.Column("listed_at", sa.BigInteger))
    op.add_column("games", sa.Column("host_id", Key))
    _partial_index("games_by_opening", "opening_due")
    _partial_index("games_by_lobby", "lobby", "listed_at")
    _partial_index("games_by_host", "host_id")
    _partial_index("games_by_rated", "created_at", "id", "rated")
    op.create_table(
        "ratings",
        _player(primary_key=True),
        *_standing(),
        sa.Column("established_until", sa.BigInteger),
        sa.Index("ratings_by_value", "value", "established_until"),
    )
    op.create_table(
        "rated_results",
        sa.Column("id", Serial, primary_key=True),
        _player(),
        sa.Column("game_id", Key, nullable=False),
        sa.Column("color", sa.SmallInteger, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("opponent_value", sa.Double, nullable=False),
        sa.Column("opponent_deviation", sa.Double, nullable=False),
        *_standing(),
        sa.Column("change", sa.Integer, nullable=False),
        sa.Column("voided", sa.Boolean, nullable=False),
        sa.Index("rated_results_by_player", "player_id", "id"),
        sa.Index("rated_results_by_game", "game_id"),
    )
    op.create_table(
        "rated_aborts",
        sa.Column("id", Serial, primary_key=True),
        _player(),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Index("rated_aborts_by_player", "player_id"),
    )
