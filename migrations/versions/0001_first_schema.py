"""Creates the first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _game_key(*, primary_key: bool = True) -> sa.Column[str]:
    reference = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", Key, reference, primary_key=primary_key, nullable=False)


def _partial_index(name: str, table: str, columns: list[str], *, unique: bool = False) -> None:
    condition = sa.text(f"{columns[-1]} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", Key, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("flag_at", sa.BigInteger),
        sa.Column("computer_since", sa.BigInteger),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("white_name", sa.Text),
        sa.Column("black_name", sa.Text),
        sa.Column("white_key", Key),
        sa.Column("black_key", Key),
        sa.Column("winner", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("final_turns", sa.Integer),
        sa.Column("snapshot", sa.Text, nullable=False),
    )
    _partial_index("games_by_flag", "games", ["flag_at"])
    _partial_index("games_by_computer", "games", ["computer_since"])
    op.create_index("games_by_date", "games", ["created_at", "id", "white_key", "black_key"])
    op.create_index("games_by_status", "games", ["status", "created_at", "id"])
    op.create_index("games_by_winner", "games", ["winner", "created_at", "id"])
    op.create_index("games_by_reason", "games", ["reason", "created_at", "id"])
    op.create_index("games_by_end", "games", ["ended_at", "id"])
    op.create_index("games_by_length", "games", ["final_turns", "id"])
    op.create_table(
        "name_tails", _game_key(), sa.Column("tail", Key, primary_key=True), sqlite_with_rowid=False
    )
    op.create_index("name_tails_by_tail", "name_tails", ["tail", "game_id"])
    op.create_table(
        "entries",
        _game_key(),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("seat", sa.SmallInteger),
        sa.Column("request_id", Key),
        sa.Column("request", sa.Text),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("actions", sa.Text, nullable=False),
        sa.Column("first_event", sa.Integer, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("detail", sa.Text),
        sqlite_with_rowid=False,
    )
    _partial_index("entries_by_request", "entries", ["game_id", "seat", "request_id"], unique=True)
    op.create_table(
        "seeds",
        sa.Column("commitment", Key, primary_key=True),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("seeds_by_age", "seeds", ["created_at"])
    op.create_table(
        "tallies",
        sa.Column("name", Key, primary_key=True),
        sa.Column("key", Key, primary_key=True),
        sa.Column("count", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "pulse",
        sa.Column("id", sa.SmallInteger, primary_key=True, autoincrement=False),
        sa.Column("beat_at", sa.BigInteger, nullable=False),
        sa.Column("lost", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "outages",
        sa.Column("started_at", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "processes",
        sa.Column("id", Key, primary_key=True),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "attendance",
        _game_key(),
        sa.Column("process_id", Key, primary_key=True),
        sa.Column("white", sa.Integer, nullable=False),
        sa.Column("black", sa.Integer, nullable=False),
        sa.Column("spectators", sa.Integer, nullable=False),
    )
    op.create_index("attendance_by_process", "attendance", ["process_id"])
    op.create_table(
        "connections",
        sa.Column("id", Serial, primary_key=True),
        _game_key(primary_key=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("online", sa.Boolean, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("play_time", sa.BigInteger, nullable=False),
    )
    op.create_index("connections_by_game", "connections", ["game_id", "online", "seat", "play_time"])
    op.create_table(
        "push_subscriptions",
        _game_key(),
        sa.Column("seat", sa.SmallInteger, primary_key=True, autoincrement=False),
        sa.Column("endpoint", Key, primary_key=True),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table("analyses", _game_key(), sa.Column("content", sa.Text, nullable=False))
    op.create_table(
        "server_secrets",
        sa.Column("name", Key, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "admin_sessions",
        sa.Column("key", Key, primary_key=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "admin_logins",
        sa.Column("address", Key, primary_key=True),
        sa.Column("clear_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "audit",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("game_id", Key),
        sa.Column("detail", sa.Text, nullable=False),
    )
    op.create_index("audit_by_game", "audit", ["game_id", "id"])
