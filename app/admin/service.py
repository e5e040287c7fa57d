"""Serves the admin on a running server. An intervention and its audit entry share one transaction."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Connection

from app.games.history.answers import history_answer
from app.games.history.cache import Encoded
from app.games.history.clock_times import ClockTimes
from app.games.history.records import record_of
from app.games.model.change import Transition
from app.games.model.game import Ending, Game
from app.games.model.log import standing_actions
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.transitions.endings import result_json
from app.games.views.view import players_of
from app.rules import ACTOR_NAMES
from app.store.store import Store

from . import moderation
from .exports import Batch, Export
from .inspection import is_masked, read_details
from .listing import Page, read_page
from .overview import read_overview
from .queries import messages, sessions
from .queries.audit import AuditEntry, Source, latest_entries
from .queries.sessions import Allowance
from .search import Criteria, Search


class AdminService:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games = store, games

    async def spend_try(self, allowances: Mapping[str, Allowance]) -> int:
        """Returns the milliseconds to wait, or 0 if a password may be tried."""
        return await self._store.write(sessions.spend_try, allowances, self._games.now().time)

    async def log_in(self, key: str, seconds: int, source: Source, refund: Mapping[str, Allowance]) -> None:
        now = self._games.now().time

        def write(connection: Connection) -> None:
            sessions.refund_try(connection, refund)
            sessions.open_session(connection, key, now, now + seconds * 1000)
            AuditEntry(now, source, "login", None, {}).write(connection)

        await self._store.write(write)

    async def is_logged_in(self, key: str) -> bool:
        return await self._store.read(sessions.session_is_open, key, self._games.now().time)

    async def log_out(self, key: str) -> None:
        await self._store.write(sessions.close_session, key)

    async def overview(self) -> dict[str, Any]:
        return await self._store.read(read_overview, self._games.now().time)

    def search(self, criteria: Criteria) -> Search:
        return criteria.search_at(self._games.now().time)

    async def find(self, search: Search) -> Page:
        return await self._store.read(read_page, search)

    async def export(self, kind: Export, search: Search) -> Batch:
        return await self._store.read(kind.read, search)

    async def details(self, game_id: str) -> dict[str, Any]:
        return await self._store.read(read_details, game_id, self._games.now().time)

    async def history(self, game_id: str) -> Callable[[], Encoded]:
        """Returns the call that builds the game's history, for a helper process to run."""
        game = await self._games.get(game_id)
        log = await self._games.log(game)
        record, times = record_of(game, standing_actions(log)), ClockTimes.of(game, log)
        return partial(history_answer, record, None, open_hands=not is_masked(game, log), times=times)

    async def audit(
        self, limit: int, *, before: int | None = None, game_id: str | None = None
    ) -> list[dict[str, Any]]:
        return await self._store.read(latest_entries, limit, before=before, game_id=game_id)

    async def reveal(self, game_id: str, source: Source) -> Game:
        return await self._games.change(
            game_id, moderation.reveal, partial(moderation.audit_reveal, source=source)
        )

    async def end(self, game_id: str, source: Source, winner: int | None, note: str) -> Game:
        result = Ending("admin", winner, note)
        transition = partial(moderation.end, result=result)
        return await self._audited(game_id, transition, source, "end", result_json(result))

    async def reissue_seat(self, game_id: str, source: Source, color: int, token: str) -> None:
        transition = partial(moderation.reissue_seat, color=color, token=token)
        # The seat loses its player, so erasing that player later finds the seat by this audit entry.
        player_id = (await self._games.get(game_id)).player_ids[color] or None
        await self._audited(game_id, transition, source, "seat_link", {"seat": ACTOR_NAMES[color]}, player_id)

    async def rename_seat(self, game_id: str, source: Source, color: int, name: str) -> None:
        game = await self._games.get(game_id)
        detail = {
            "seat": ACTOR_NAMES[color],
            "name": name,
            "earlier": (seat := game.seats[color]) and seat.name,
        }
        transition = partial(moderation.rename_seat, color=color, name=name)
        await self._audited(
            game_id, transition, source, "rename_seat", detail, game.player_ids[color] or None
        )

    async def set_closed(self, game_id: str, source: Source, *, closed: bool) -> None:
        transition = partial(moderation.set_closed, closed=closed)
        await self._audited(game_id, transition, source, "close" if closed else "reopen", {})

    async def remove_message(self, game_id: str, source: Source, number: int) -> None:
        """Erases a chat message's text. Not even the audit log keeps it."""
        exists = 0 < number <= (await self._games.get(game_id)).event_count
        found = await self._store.read(messages.find_message, game_id, number) if exists else None
        if found is None:
            raise Refusal("not_found", "this game has no chat message with that number")
        seq, stored = found
        (message,) = msgspec.json.decode(stored)
        if message.pop("text", None) is None:
            return
        emptied = msgspec.json.encode([message | {"removed": True}]).decode()

        def erase(connection: Connection, game: Game) -> None:
            messages.replace_events(connection, game_id, seq, stored, emptied)
            detail = {"message": number, "by": message["by"]}
            AuditEntry(game.updated_at, source, "remove_message", game_id, detail).write(connection)

        await self._games.change(game_id, partial(moderation.announce_removal, number=number), erase)

    async def delete(self, game_id: str, source: Source) -> None:
        now = self._games.now().time

        def audit(connection: Connection, game: Game) -> None:
            detail = {"status": game.status, "players": players_of(game)}
            AuditEntry(now, source, "delete", game_id, detail).write(connection)

        await self._games.delete(game_id, audit)

    async def _audited(
        self,
        game_id: str,
        transition: Transition,
        source: Source,
        action: str,
        detail: Mapping[str, object],
        player_id: str | None = None,
    ) -> Game:
        def audit(connection: Connection, game: Game) -> None:
            AuditEntry(game.updated_at, source, action, game_id, dict(detail), player_id).write(connection)

        return await self._games.change(game_id, transition, audit)
