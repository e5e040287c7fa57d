"""Makes one table of all sockets, and gives the lobby's list a table of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _reference(name: str, table: str) -> sa.Column[str]:
    return sa.Column(name, Key, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    _merge_presence()
    _move_lobby()
    # These jobs only told open pages of a deleted game, and no page stays open through an upgrade.
    op.execute("DELETE FROM outbox WHERE consumer IN ('lobby', 'players')")


def _merge_presence() -> None:
    """Keeps the seats of a server that was killed, so that the next one can log their departure."""
    op.create_table(
        "presence",
        sa.Column("id", Key, primary_key=True),
        sa.Column("role", Key, primary_key=True),
        _reference("process_id", "processes"),
        sa.Column("sockets", sa.Integer, nullable=False),
        sa.Index("presence_by_process", "process_id"),
    )
    for color in ("white", "black"):
        op.execute(
            f"INSERT INTO presence SELECT game_id, '{color}', process_id, {color} FROM socket_counts"
            f" WHERE {color} > 0 AND process_id IN (SELECT id FROM processes)"
        )
    op.drop_table("socket_counts")
    op.drop_table("online_players")


def _move_lobby() -> None:
    has_host = sa.text("host_id IS NOT NULL")
    op.create_table(
        "lobby_games",
        _reference("game_id", "games"),
        sa.Column("part", sa.Text, nullable=False),
        sa.Column("listed_at", sa.BigInteger, nullable=False),
        sa.Column("host_id", Key),
        sa.Index("lobby_games_by_part", "part", "listed_at"),
        sa.Index("lobby_games_by_host", "host_id", sqlite_where=has_host, postgresql_where=has_host),
    )
    op.execute(
        "INSERT INTO lobby_games SELECT id, lobby, listed_at, host_id FROM games WHERE lobby IS NOT NULL"
    )
    op.drop_index("games_by_lobby")
    op.drop_index("games_by_host")
    for column in ("lobby", "listed_at", "host_id"):
        op.drop_column("games", column)
