"""Adds the tables by which settings and puzzle progress follow a player to every device."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _player() -> sa.Column[str]:
    return sa.Column("player_id", Key, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "preferences",
        _player(),
        sa.Column("name", Key, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzle_outcomes",
        _player(),
        sa.Column("puzzle_id", Key, primary_key=True),
        sa.Column("outcome", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzle_days", _player(), sa.Column("day", sa.Integer, primary_key=True, autoincrement=False)
    )
