"""Adds the outbox and the start of retention, renames two tables, and corrects what 1.0.0 stored wrongly."""

import json
import secrets
import time
from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.rename_table("pulse", "heartbeat")
    op.drop_index("attendance_by_process", "attendance")
    op.rename_table("attendance", "socket_counts")
    op.create_index("socket_counts_by_process", "socket_counts", ["process_id"])
    op.create_table(
        "outbox",
        sa.Column("consumer", Key, primary_key=True),
        sa.Column("game_id", Key, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
    op.create_index("outbox_by_time", "outbox", ["due_at"])
    installation = op.create_table(
        "installation",
        sa.Column("id", sa.SmallInteger, primary_key=True, autoincrement=False),
        sa.Column("release", sa.Text, nullable=False),
        sa.Column("retention_since", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(installation, [{"id": 1, "release": "", "retention_since": time.time_ns() // 1_000_000}])
    op.create_index("connections_by_time", "connections", ["at"])
    op.execute("DELETE FROM outages WHERE ended_at <= started_at")
    _correct_results(op.get_bind())
    _unlink_deleted_rematches(op.get_bind())


def _correct_results(connection: sa.Connection) -> None:
    """Corrects two errors: the admin's "No winner" counted as a draw, and the limit fell in turn 1,001."""
    void = "reason = 'admin' AND winner = 'draw'"
    changes: Counter[tuple[str, str]] = Counter()
    for turns in connection.scalars(sa.text(f"SELECT final_turns FROM games WHERE {void}")):
        changes.subtract([("winner", "draw"), ("turns", str(turns))])
    connection.execute(sa.text(f"UPDATE games SET winner = NULL WHERE {void}"))
    too_long = sa.text("UPDATE games SET turns = 1000, final_turns = 1000 WHERE final_turns = 1001")
    count = connection.execute(too_long).rowcount
    changes.update({("turns", "1000"): count, ("turns", "1001"): -count})
    add = sa.text(
        "INSERT INTO tallies (name, key, count) VALUES (:name, :key, :count)"
        " ON CONFLICT (name, key) DO UPDATE SET count = tallies.count + excluded.count"
    )
    for (name, key), change in changes.items():
        if change:
            connection.execute(add, {"name": name, "key": key, "count": change})


def _unlink_deleted_rematches(connection: sa.Connection) -> None:
    links = sa.text(
        "SELECT games.id, games.snapshot FROM games JOIN audit ON audit.action = 'delete'"
        """ AND games.snapshot LIKE '%"game_id":"' || audit.game_id || '"%'"""
        """ WHERE games.snapshot LIKE '%"game_id":"%'"""
    )
    exists = sa.text("SELECT 1 FROM games WHERE id = :id")
    for game_id, snapshot in connection.execute(links).all():
        try:
            game = json.loads(snapshot)
        except ValueError:
            continue
        if not connection.scalar(exists, {"id": game["rematch"]["game_id"]}):
            game["rematch"] = {"seed": secrets.token_hex(32)}
            update = sa.text("UPDATE games SET snapshot = :snapshot WHERE id = :id")
            connection.execute(update, {"id": game_id, "snapshot": json.dumps(game, separators=(",", ":"))})
