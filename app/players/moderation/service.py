"""What players can do against abuse, and the guard that holds them to blocks, sanctions and switches."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache, partial

from sqlalchemy import Connection, func, select, update

from app.errors import Unavailable
from app.games.live.background import repeat
from app.games.live.transaction import ChangeGame
from app.games.model.change import Change
from app.games.model.game import Credential, Game, Now
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.storage.loading import load_game
from app.games.transitions import endings, offers, seating
from app.players.identity.extension import Extension
from app.players.identity.model import Player, no_such_player
from app.players.identity.queries import games as index
from app.players.identity.queries import players as stored
from app.players.identity.service import Players
from app.store.db.writer import Conflict, Write
from app.store.store import Store

from . import blocks, checks, contact, reports, sanctions, switches
from .tables import audit, removed_messages
from .wire import Restrictions, SiteStatus

_STATUS_SECONDS = 2


class Moderation(Extension):
    def __init__(self, store: Store, games: Games, players: Players, *, limit_new_players: bool) -> None:
        # For showing, and up to two seconds old. What is refused is decided by the database.
        self.status: SiteStatus = {}
        self._store, self._games, self._players = store, games, players
        self._limit_new_players = limit_new_players
        games.add_guard(self._guard)
        players.extensions.append(self)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with suppress(Unavailable):
            await self._read_status()
        task = asyncio.create_task(repeat(self._read_status, _STATUS_SECONDS))
        try:
            yield
        finally:
            task.cancel()

    async def set_switch(self, name: switches.Switch, notice: str | None, audit: Write) -> None:
        def write(connection: Connection) -> None:
            if switches.set_switch(connection, name, notice):
                audit(connection)

        await self._write(write)
        await self._read_status()

    async def report(self, game_id: str, credential: Credential | None, text: str) -> None:
        def write(connection: Connection) -> None:
            game = load_game(connection, game_id)
            reports.add(connection, game, game.holder_of(credential), text, self._games.now().time)

        # A stranger's request costs the writer nothing.
        (await self._games.get(game_id)).holder_of(credential)
        await self._write(write)

    async def block(self, player: Player, other: Player) -> None:
        """The challenges and offers of a rematch between the two end with it."""
        if other.id == player.id:
            raise Refusal("invalid_request", "you cannot block yourself")

        def write(connection: Connection) -> None:
            if len(stored.lock(connection, player.id, other.id)) < 2:
                raise no_such_player()
            blocks.add(connection, player.id, other, self._games.now().time)

        await self._players.restrict(player.id, write)

    async def unblock(self, player: Player, other_id: str) -> None:
        await self._players.restrict(
            player.id, partial(blocks.remove, player_id=player.id, blocked_id=other_id)
        )

    async def shown_player(self, player_id: str, viewer: Player | None) -> Player:
        """The player, for their profile. To everyone else a suspended one is unknown."""
        player, now = await self._players.get(player_id), self._games.now().time
        hidden = await self._store.read(contact.hidden_from_all, [player.id], now)
        if hidden and (viewer is None or viewer.id != player.id):
            raise no_such_player()
        return player

    async def restrictions_of(self, player: Player) -> Restrictions:
        return await self._store.read(self._restrictions, player)

    def check_renaming(self, connection: Connection, player: Player) -> None:
        contact.require_may_write(connection, player.id, "", self._games.now().time)
        if any(each.name_locked for each in stored.find(connection, [player.id]).values()):
            raise Refusal("name_locked", "the admin has chosen your name, and must release it first")

    def may_write(self, connection: Connection, player_id: str, opponent_id: str) -> bool:
        try:
            contact.require_may_write(connection, player_id, opponent_id, self._games.now().time)
        except Refusal:
            return False
        return True

    def reconsider(self, connection: Connection, change_game: ChangeGame, player_id: str) -> None:
        """Ends the challenges and rematch offers between the player and whomever they may not meet."""

        def call_off(game: Game, now: Now) -> Change | None:
            color = game.player_ids.index(player_id)
            if game.rematch:
                return offers.answer_rematch(game, now, color, "decline", "", self._games.chance)
            if not game.invited or game.status != "waiting":
                return None
            if color == game.creator:
                return endings.abort(game, now, color, only_waiting=True)
            return seating.decline(game, now, player_id)

        now = self._games.now().time
        games = index.unfinished(connection, player_id) + index.with_rematch_offer(connection, player_id)
        allowed = cache(lambda other: contact.may_meet(connection, player_id, other, now))
        for listed in games:
            if not allowed(listed.opponent_id or ""):
                change_game(listed.game_id, call_off)

    def merge(self, connection: Connection, kept: Player, merged: Player) -> None:
        blocks.carry_over(connection, kept.id, merged.id)
        sanctions.carry_over(connection, kept.id, merged.id, self._games.now().time)
        reports.carry_over(connection, kept.id, merged.id)
        for table in (removed_messages, audit):
            connection.execute(update(table).filter_by(player_id=merged.id), {"player_id": kept.id})
        # The entry of a deleted game names its players by id, and an erasure must find it.
        naming = update(audit).where(audit.c.action == "delete", audit.c.detail.contains(merged.id))
        connection.execute(naming.values(detail=func.replace(audit.c.detail, merged.id, kept.id)))

    def export(self, connection: Connection, player: Player) -> dict[str, object]:
        """Reports about the player are their authors' secret."""
        own = [
            each for each in reports.involving(connection, player.id) if each.get("reporter_id") == player.id
        ]
        removed = select(*removed_messages.c["game_id", "text", "removed_at"]).filter_by(player_id=player.id)
        return {
            **self._restrictions(connection, player),
            "reports": own,
            "removed_messages": list(map(dict, connection.execute(removed).mappings())),
        }

    def _restrictions(self, connection: Connection, player: Player) -> Restrictions:
        found: Restrictions = {
            "blocks": blocks.made_by(connection, player.id),
            "sanctions": list(sanctions.in_force(connection, player.id, self._games.now().time).values()),
        }
        return {**found, "name_locked": True} if player.name_locked else found

    def _guard(self, before: Game | None, change: Change) -> Write | None:
        if before and change.kind not in ("chat", "start", "seated", "rematch_offer", "rematch"):
            return None
        game, now = change.game, self._games.now().time
        color = change.seat if before else game.creator
        # The computer only answers, and would try again without end.
        if color is None or ((seat := game.seats[color]) and seat.computer):
            return None
        return partial(self._check, before=before, change=change, color=color, now=now)

    def _check(
        self, connection: Connection, before: Game | None, change: Change, color: int, now: int
    ) -> None:
        game = change.game
        if change.kind == "chat":
            contact.require_may_write(connection, game.player_ids[color], game.player_ids[1 - color], now)
            if self._limit_new_players:
                checks.limit_new_players_links(
                    connection, game, color, str(change.events[0].get("text")), now
                )
        elif change.kind.startswith("rematch"):
            checks.check_rematch(connection, game, color, now)
        else:
            checks.check_seating(connection, before, game, color, now)
            if self._limit_new_players and before is None:
                checks.limit_offers(connection, game, now)

    async def _read_status(self) -> None:
        before, self.status = self.status, await self._store.look_up(switches.read_status)
        if before.get("lobby_closed") != self.status.get("lobby_closed"):
            self._games.updates.hear("lobby")

    async def _write(self, write: Write) -> None:
        try:
            await self._store.write(write)
        except Conflict:
            raise unavailable() from None
