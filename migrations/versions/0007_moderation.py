"""Adds blocks, reports, sanctions, switches and erasures."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _player(name: str = "player_id", *, primary_key: bool = True) -> sa.Column[str]:
    reference = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column(name, Key, reference, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.add_column("audit", sa.Column("player_id", Key))
    op.create_index("audit_by_player", "audit", ["player_id", "id"])
    op.add_column("players", sa.Column("name_locked", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("players_by_date", "players", ["created_at"])
    op.create_table(
        "blocks", _player(), _player("blocked_id"), sa.Column("created_at", sa.BigInteger, nullable=False)
    )
    op.create_index("blocks_by_blocked", "blocks", ["blocked_id"])
    op.create_table(
        "reports",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("game_id", Key, nullable=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("reporter_id", Key, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("reported_id", Key, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("closed_at", sa.BigInteger),
    )
    op.create_index("reports_by_state", "reports", ["closed_at", "id"])
    for name in ("game", "reporter", "reported"):
        op.create_index(f"reports_by_{name}", "reports", [f"{name}_id"])
    op.create_table(
        "sanctions",
        _player(),
        sa.Column("kind", Key, primary_key=True),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger),
    )
    op.create_table(
        "removed_messages",
        sa.Column("game_id", Key, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        _player(primary_key=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("removed_at", sa.BigInteger, nullable=False),
    )
    op.create_index("removed_messages_by_player", "removed_messages", ["player_id"])
    op.create_table(
        "switches", sa.Column("name", Key, primary_key=True), sa.Column("notice", sa.Text, nullable=False)
    )
    op.create_table(
        "erasures",
        _player(),
        sa.Column("names", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
