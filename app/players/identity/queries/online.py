"""Which players have a socket open on which process."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, delete, insert, select

from app.games.storage.reading import in_chunks
from app.players.identity.tables import online_players

_columns = online_players.c


def reported(connection: Connection, process_id: str) -> set[str]:
    return set(connection.scalars(select(_columns.player_id).filter_by(process_id=process_id)))


def report(
    connection: Connection, process_id: str, changed: Collection[str], bots: Mapping[str, bool]
) -> None:
    """`bots` holds those of the changed players who are here, and says whether each is a bot."""
    for chunk in in_chunks(changed):
        connection.execute(
            delete(online_players).filter_by(process_id=process_id).where(_columns.player_id.in_(chunk))
        )
    if rows := [{"player_id": player, "process_id": process_id, "bot": bot} for player, bot in bots.items()]:
        connection.execute(insert(online_players), rows)


def elsewhere(connection: Connection, process_id: str, among: Collection[str]) -> set[str]:
    query = select(_columns.player_id).where(_columns.process_id != process_id)
    return {
        each
        for chunk in in_chunks(among)
        for each in connection.scalars(query.where(_columns.player_id.in_(chunk)))
    }


def all_elsewhere(connection: Connection, process_id: str) -> set[str]:
    return set(connection.scalars(select(_columns.player_id).where(_columns.process_id != process_id)))


def bots_elsewhere(connection: Connection, process_id: str) -> set[str]:
    return set(
        connection.scalars(select(_columns.player_id).where(_columns.process_id != process_id, _columns.bot))
    )
