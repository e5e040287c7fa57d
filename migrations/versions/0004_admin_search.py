"""Adds an index of the chat, and search keys for the computer's seats."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    is_chat = sa.text("kind = 'chat'")
    op.create_index("entries_by_chat", "entries", ["at"], sqlite_where=is_chat, postgresql_where=is_chat)
    connection = op.get_bind()
    add_tail = sa.text("INSERT INTO name_tails (game_id, tail) VALUES (:id, :tail) ON CONFLICT DO NOTHING")
    for index, color in enumerate(("white", "black")):
        nameless = connection.execute(sa.text(f"SELECT id, snapshot FROM games WHERE {color}_name = ''"))
        levels = {game_id: _level(snapshot, index) for game_id, snapshot in nameless}
        for game_id, level in levels.items():
            if level:
                key = f"computer, level {level}"
                set_key = sa.text(f"UPDATE games SET {color}_key = :key WHERE id = :id")
                connection.execute(set_key, {"id": game_id, "key": key})
                tails = [key[start:] for start, letter in enumerate(key) if letter != " "]
                connection.execute(add_tail, [{"id": game_id, "tail": tail} for tail in tails])


def _level(snapshot: str, index: int) -> int:
    """Returns the computer's level in this seat, or 0 for a person or a damaged game."""
    try:
        return int(json.loads(snapshot)["seats"][index]["computer"])
    except (ValueError, LookupError, TypeError):
        return 0
