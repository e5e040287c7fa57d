"""Acts on players and reports for the admin. Everything is audited, and a repeat changes nothing."""

from functools import partial
from typing import Any

from sqlalchemy import Connection

from app.games.live.hub import ExtraWrite
from app.games.model.change import Transition
from app.games.model.clocks import DAY_MS
from app.games.service import Games
from app.games.transitions import holders
from app.players.identity.model import Player, no_such_player
from app.players.identity.queries import games as index
from app.players.identity.queries import players as stored
from app.players.identity.service import Players
from app.players.moderation import admins, blocks, messages, reports, sanctions
from app.players.moderation.wire import Sanction, SanctionKind
from app.store.db.writer import Write
from app.store.store import Store

from . import moderation
from .queries import people
from .queries.audit import AuditEntry, Source


class AbuseService:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players

    def audit(self, source: Source, action: str, player: Player | None = None, /, **detail: object) -> Write:
        return AuditEntry(self._games.now().time, source, action, None, detail, player and player.id).write

    async def find_players(self, text: str, *, sanctioned: bool) -> list[dict[str, Any]]:
        return await self._store.read(
            people.find_players, text, self._games.now().time, sanctioned=sanctioned
        )

    async def details(self, player: Player) -> dict[str, Any]:
        return await self._store.read(people.read_player, player, self._games.now().time)

    async def admins(self) -> list[Player]:
        def read(connection: Connection) -> list[Player]:
            return [*stored.find(connection, admins.every(connection)).values()]

        return await self._store.read(read)

    async def set_admin(self, player: Player, source: Source, *, is_admin: bool) -> None:
        audit = self.audit(source, "make_admin" if is_admin else "unmake_admin", player)

        def write(connection: Connection) -> None:
            _lock(connection, player)
            if admins.set_admin(connection, player.id, self._games.now().time, is_admin=is_admin):
                audit(connection)

        await self._store.write(write)

    async def reports(self, limit: int, *, closed: bool, after: int | None) -> dict[str, Any]:
        return await self._store.read(people.read_queue, limit, closed=closed, after=after)

    async def set_report_closed(self, report_id: int, source: Source, *, closed: bool) -> None:
        now, action = self._games.now().time, "close_report" if closed else "reopen_report"

        def write(connection: Connection) -> None:
            if report := reports.set_closed(connection, report_id, now if closed else None):
                AuditEntry(now, source, action, report["game"], {"report": report_id}).write(connection)

        await self._store.write(write)

    async def impose(
        self, player: Player, source: Source, kind: SanctionKind, note: str, days: int | None
    ) -> None:
        now = self._games.now().time
        sanction: Sanction = {"kind": kind, "note": note, "created_at": now}
        if days:
            sanction["ends_at"] = now + days * DAY_MS
        audit = self.audit(source, kind, player, note=note, **({"days": days} if days else {}))

        def write(connection: Connection) -> None:
            _lock(connection, player)
            if _terms(sanctions.in_force(connection, player.id, now).get(kind)) != _terms(sanction):
                sanctions.impose(connection, player.id, sanction)
                audit(connection)

        await self._players.restrict(player.id, write)

    async def lift(self, player: Player, source: Source, kind: str) -> None:
        """Lifts a sanction of this `kind`, or unlocks the name if `kind` is `name`."""
        audit = self.audit(source, f"lift_{kind}", player)

        def write(connection: Connection) -> None:
            before = _lock(connection, player)
            if kind == "name":
                stored.change(connection, before.id, name_locked=False)
            if before.name_locked if kind == "name" else sanctions.lift(connection, player.id, kind):
                audit(connection)

        await self._players.restrict(player.id, write)

    async def rename(self, player: Player, source: Source, name: str) -> None:
        """Renames the player and locks the name. Finished games change too, as each has a link preview."""

        def write(connection: Connection) -> None:
            before = _lock(connection, player)
            if (before.name, before.name_locked) != (name, True):
                stored.change(connection, before.id, name=name, name_locked=True)
                blocks.rename(connection, player.id, name)
                self.audit(source, "rename", player, name=name, earlier=before.name)(connection)

        await self._players.restrict(player.id, write)
        transition = partial(holders.rename, player=player.id, name=name)
        listed = await self._store.read(index.every, player.id)
        await self._games.change_each((each.game_id, transition, None) for each in listed)

    async def move_messages(self, player: Player, source: Source, *, restore: bool) -> int:
        """Takes the player's messages out of all games, or puts them back. Returns the number of games."""
        seats = await self._store.read(messages.seats_with_messages, player.id, removed=restore)
        move = messages.put_back if restore else messages.set_aside
        changes: list[tuple[str, Transition, ExtraWrite | None]] = [
            (
                game_id,
                partial(messages.announce, color=color, restored=restore),
                partial(move, color=color, player_id=player.id),
            )
            for game_id, color in seats
        ]
        if changes:
            action = "restore_messages" if restore else "remove_messages"
            await self._store.write(self.audit(source, action, player, count=len(changes)))
        await self._games.change_each(changes)
        return len(changes)

    async def remove_invitations(self, player: Player, source: Source, note: str) -> int:
        """Ends the player's open invitations and challenges, and returns their number."""
        ids = [listed.game_id for listed in await self._store.read(index.unfinished, player.id)]
        transition, now = (
            partial(moderation.remove_invitation, player_id=player.id, note=note),
            self._games.now(),
        )
        own = [game.id for game in await self._games.get_many(ids) if transition(game, now)]
        if own:
            await self._store.write(
                self.audit(source, "remove_invitations", player, count=len(own), note=note)
            )
        await self._games.change_each((game_id, transition, None) for game_id in own)
        return len(own)


def _lock(connection: Connection, player: Player) -> Player:
    for locked in stored.lock(connection, player.id).values():
        return locked
    raise no_such_player()


def _terms(sanction: Sanction | None) -> object:
    return sanction and (
        sanction["note"],
        "ends_at" in sanction and sanction["ends_at"] - sanction["created_at"],
    )
