"""Adds tournaments. Stored games belong to none, and stay as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _where_set(name: str, column: str) -> sa.Index:
    condition = sa.text(f"{column} IS NOT NULL")
    return sa.Index(name, column, sqlite_where=condition, postgresql_where=condition)


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Key, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("name_key", Key, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("listed_at", sa.BigInteger),
        sa.Column("run_by", Key),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.Index("tournaments_by_date", "created_at", "id"),
        _where_set("tournaments_by_due", "due_at"),
        _where_set("tournaments_by_listing", "listed_at"),
        _where_set("tournaments_by_organiser", "run_by"),
    )
    op.create_table(
        "tournament_players",
        sa.Column(
            "tournament_id", Key, sa.ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("player_id", Key, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Index("tournament_players_by_player", "player_id"),
    )
