"""Binds seat links to one game. Adds opponents to results, names to reports and blocks, and a cookie tag."""

import json
import secrets
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _reference(name: str, table: str, *, primary_key: bool = True) -> sa.Column[str]:
    reference = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, Key, reference, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.add_column("installation", sa.Column("tag", sa.Text, nullable=False, server_default=""))
    op.execute(sa.text("UPDATE installation SET tag = :tag").bindparams(tag=secrets.token_hex(4)))
    op.add_column("reports", sa.Column("reported_name", sa.Text))
    op.add_column("blocks", sa.Column("name", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE blocks SET name = (SELECT name FROM players WHERE players.id = blocks.blocked_id)")
    op.drop_column("erasures", "names")
    op.add_column(
        "push_subscriptions", sa.Column("by_link", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "lobby_holds",
        _reference("game_id", "games"),
        _reference("player_id", "players", primary_key=False),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
    )
    _bind_links_to_games()
    _name_opponents()
    _mark_games_that_do_not_count()


def _bind_links_to_games() -> None:
    """Lets each link keep the games that it opens now, but open no later rematch."""
    found = op.get_bind().execute(
        sa.text(
            "SELECT link.device_id, games.id AS game_id, link.token_hash, link.seat_hash,"
            " link.seat_hash AS salt"
            " FROM seat_links AS link JOIN devices ON devices.id = link.device_id"
            " JOIN player_games ON player_games.player_id = devices.player_id"
            " JOIN games ON games.id = player_games.game_id"
            " WHERE games.snapshot LIKE '%' || link.seat_hash || '%'"
        )
    )
    rows = {(row["device_id"], row["game_id"]): dict(row) for row in found.mappings()}
    op.drop_table("seat_links")
    seat_links = op.create_table(
        "seat_links",
        _reference("device_id", "devices"),
        _reference("game_id", "games"),
        sa.Column("token_hash", Key, nullable=False),
        sa.Column("seat_hash", sa.Text, nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
    )
    op.create_index("seat_links_by_game", "seat_links", ["game_id", "token_hash"])
    op.bulk_insert(seat_links, list(rows.values()))


def _name_opponents() -> None:
    """Names each result's opponent. A level is known by its fixed rating; all erased players count as one."""
    op.add_column("rated_results", sa.Column("opponent", Key, nullable=False, server_default=""))
    op.execute(
        "UPDATE rated_results SET opponent = COALESCE("
        " (SELECT min(other.player_id) FROM rated_results AS other"
        "  WHERE other.game_id = rated_results.game_id AND other.color <> rated_results.color),"
        " CASE WHEN opponent_deviation <> 50 THEN 'erased' WHEN opponent_value < 1300 THEN 'computer 1'"
        "  WHEN opponent_value < 1600 THEN 'computer 2' WHEN opponent_value < 1900 THEN 'computer 3'"
        "  ELSE 'computer 4' END)"
    )
    op.create_index("rated_results_by_opponent", "rated_results", ["opponent"])
    op.execute(
        "UPDATE ratings SET established_until = NULL WHERE 3 >"
        " (SELECT count(DISTINCT opponent) FROM rated_results"
        "  WHERE rated_results.player_id = ratings.player_id AND NOT voided)"
    )


def _mark_games_that_do_not_count() -> None:
    """Marks a rated game as not counting if the admin voided it, or gave a seat a new link before its end."""
    results = "SELECT 1 FROM rated_results WHERE game_id = games.id"
    reissued = (
        "rated AND EXISTS (SELECT 1 FROM entries WHERE game_id = games.id AND kind = 'admin_seat_link')"
        f" AND NOT EXISTS ({results})"
    )
    _change_snapshots(reissued, {"rated": False})
    op.execute(f"UPDATE games SET rated = NULL, opening_due = NULL WHERE {reissued}")
    _change_snapshots(f"rated AND EXISTS ({results} AND voided)", {"voided": True})


def _change_snapshots(condition: str, fields: dict[str, bool]) -> None:
    connection = op.get_bind()
    save = sa.text("UPDATE games SET snapshot = :snapshot WHERE id = :id")
    for game_id, snapshot in connection.execute(
        sa.text(f"SELECT id, snapshot FROM games WHERE {condition}")
    ).all():
        # A damaged game stays as it is.
        with suppress(ValueError, TypeError):
            changed = json.dumps(json.loads(snapshot) | fields, separators=(",", ":"))
            connection.execute(save, {"id": game_id, "snapshot": changed})
