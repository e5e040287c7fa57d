"""Takes a chat message's text out of a game's log, which otherwise only grows."""

from sqlalchemy import Connection, select, update

from app.games.storage.tables import entries
from app.store.db.writer import Conflict


def find_message(connection: Connection, game_id: str, number: int) -> tuple[int, str] | None:
    """Returns the `seq` and the stored events of the chat entry whose event has this number."""
    query = select(entries.c.seq, entries.c.events).where(
        entries.c.game_id == game_id, entries.c.kind == "chat", entries.c.first_event == number
    )
    row = connection.execute(query).first()
    return (row.seq, row.events) if row else None


def replace_events(connection: Connection, game_id: str, seq: int, old: str, new: str) -> None:
    statement = update(entries).where(
        entries.c.game_id == game_id, entries.c.seq == seq, entries.c.events == old
    )
    if not connection.execute(statement.values(events=new)).rowcount:
        raise Conflict
