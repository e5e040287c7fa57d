"""Offers what players can do against abuse, and knows the admin's switches."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.games.live.broadcasts import Broadcast
from app.games.model.game import Credential
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.storage.loading import load_game
from app.players.identity.model import Player, no_such_player
from app.players.identity.queries import players as stored
from app.players.identity.service import Players
from app.store.db.writer import Conflict, Write
from app.store.store import Store

from . import admins, blocks, contact, reports, sanctions, switches
from .tables import removed_messages
from .wire import Restrictions, SiteStatus


class SwitchesChanged(Broadcast, frozen=True):
    """A process has found that the admin turned a switch on or off."""


class Moderation:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        # This copy is only shown, and is up to two seconds old. The database decides what is refused.
        self.status: SiteStatus = {}
        self._store, self._games, self._players = store, games, players

    async def read_status(self) -> None:
        before, self.status = self.status, await self._store.look_up(switches.read_status)
        if before != self.status:
            self._games.broadcast(SwitchesChanged())

    async def set_switch(self, name: switches.Switch, notice: str | None, audit: Write) -> None:
        def write(connection: Connection) -> None:
            if switches.set_switch(connection, name, notice):
                audit(connection)

        await self._write(write)
        await self.read_status()

    async def kept_from(self, viewers: Collection[str], listed: Collection[str]) -> dict[str, set[str]]:
        """Maps each viewer whom a block keeps apart from some of the listed players to those players."""
        apart = await self._store.read(blocks.involving, listed) if listed and any(viewers) else {}
        concerned = set[str]().union(*apart.values()).intersection(viewers)
        return {each: {other for other in apart if each in apart[other]} for each in concerned}

    async def report(self, game_id: str, credential: Credential | None, text: str) -> None:
        def write(connection: Connection) -> None:
            game = load_game(connection, game_id)
            reports.add(connection, game, game.holder_of(credential), text, self._games.now().time)

        # A stranger is refused here, so that they take up none of the writer's time.
        (await self._games.get(game_id)).holder_of(credential)
        await self._write(write)

    async def block(self, player: Player, other: Player) -> None:
        """Blocks the other player, which ends the challenges and rematch offers between the two."""
        if other.id == player.id:
            raise Refusal("invalid_request", "you cannot block yourself")

        def write(connection: Connection) -> None:
            if len(stored.lock(connection, player.id, other.id)) < 2:
                raise no_such_player()
            blocks.add(connection, player.id, other, self._games.now().time)

        await self._players.restrict(player.id, write)

    async def unblock(self, player: Player, other_id: str) -> None:
        await self._players.restrict(player.id, lambda on: blocks.remove(on, player.id, other_id))

    async def shown_player(self, player_id: str, viewer: Player | None) -> Player:
        """Returns the player for their profile. A suspended player is unknown to everyone else."""
        player, now = await self._players.get(player_id), self._games.now().time
        hidden = await self._store.read(contact.hidden_from_all, [player.id], now)
        if hidden and (viewer is None or viewer.id != player.id):
            raise no_such_player()
        return player

    async def is_admin(self, player: Player) -> bool:
        """Tells whether the player may use the admin pages, which a suspension forbids."""

        def read(connection: Connection) -> bool:
            is_listed = admins.since(connection, player.id) is not None
            return is_listed and not contact.hidden_from_all(connection, [player.id], self._games.now().time)

        return await self._store.look_up(read)

    async def restrictions_of(self, player: Player) -> Restrictions:
        return await self._store.read(self._restrictions, player)

    def export(self, connection: Connection, player: Player) -> dict[str, object]:
        """Returns moderation's part of a download. Reports about the player stay their authors' secret."""
        involving = reports.involving(connection, player.id)
        removed = select(*removed_messages.c["game_id", "text", "removed_at"]).filter_by(player_id=player.id)
        return {
            **self._restrictions(connection, player),
            **({"admin_since": since} if (since := admins.since(connection, player.id)) else {}),
            "reports": [each for each in involving if each.get("reporter_id") == player.id],
            "removed_messages": list(map(dict, connection.execute(removed).mappings())),
        }

    def _restrictions(self, connection: Connection, player: Player) -> Restrictions:
        found: Restrictions = {
            "blocks": blocks.made_by(connection, player.id),
            "sanctions": list(sanctions.in_force(connection, player.id, self._games.now().time).values()),
        }
        return {**found, "name_locked": True} if player.name_locked else found

    async def _write(self, write: Write) -> None:
        try:
            await self._store.write(write)
        except Conflict:
            raise unavailable() from None
