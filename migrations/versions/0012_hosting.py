"""Adds admins, the memory of erasures, the results of people's games, and the dates of tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _partial_index(name: str, table: str, column: str) -> None:
    condition = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=condition, postgresql_where=condition)


def upgrade() -> None:
    op.add_column("installation", sa.Column("dumped_at", sa.BigInteger))
    op.add_column("outbox", sa.Column("retries", sa.Integer, nullable=False, server_default="0"))
    op.add_column("audit", sa.Column("admin_id", Key))
    op.create_table(
        "admins",
        sa.Column("player_id", Key, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("since", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "former_players",
        sa.Column("id_hash", Key, primary_key=True),
        sa.Column("became", Key, nullable=False),
        sa.Column("erased_at", sa.BigInteger),
    )
    op.create_index("former_players_by_successor", "former_players", ["became"])
    _partial_index("former_players_by_erasure", "former_players", "erased_at")
    op.create_table(
        "played_here",
        sa.Column("name", Key, primary_key=True),
        sa.Column("count", sa.BigInteger, nullable=False),
    )
    for column in ("starts_at", "wakes_at", "news_at", "won_at"):
        op.add_column("tournaments", sa.Column(column, sa.BigInteger))
    _partial_index("tournaments_by_waking", "tournaments", "wakes_at")
    _partial_index("tournaments_by_win", "tournaments", "won_at")
