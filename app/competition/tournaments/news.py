"""Reminds players of a tournament's date and tells them that it is over, on every page and by push."""

import asyncio

from sqlalchemy import Connection

from app.games.model.clocks import DAY_MS
from app.games.model.lifecycle import Committed
from app.games.model.refusal import Refusal
from app.players.identity.service import Players
from app.players.identity.wire import TournamentCall
from app.players.push.notifier import Notifier
from app.store.outbox import Job
from app.store.store import Store
from app.words import translate

from . import queries
from .model import PAGE, Tournament


class TournamentNews(Committed, frozen=True):
    """The tournament's date is near, or the tournament is over."""

    tournament: Tournament

    @property
    def subject(self) -> str:
        return self.tournament.id

    @property
    def seq(self) -> int:
        return self.tournament.seq


def news_of(tournament: Tournament) -> str | None:
    """Returns `soon`, `over` or `called_off`, if the tournament has such news for its players."""
    if tournament.status == "over":
        return "over" if tournament.rounds else "called_off"
    return "soon" if tournament.is_unseeded and tournament.reminded_at else None


def _hears(tournament: Tournament, player_id: str) -> bool:
    return player_id not in tournament.barred


def calls_for(connection: Connection, player_id: str, now: int) -> list[TournamentCall]:
    """Lists the last day's news of the player's tournaments."""
    return [
        {"id": each.id, "name": each.terms.name, "news": news}
        for each in queries.with_news_for(connection, player_id, now - DAY_MS)
        if _hears(each, player_id) and (news := news_of(each))
    ]


async def tell(store: Store, players: Players, notifier: Notifier, job: Job) -> None:
    """Tells the news in the job's payload, unless it is out of date."""
    try:
        tournament = await store.read(queries.load, job.game_id)
    except Refusal:
        return
    if news_of(tournament) != job.payload:
        return

    def body(language: str) -> str:
        return translate(language, f"call.{job.payload}", name=tournament.terms.name)

    ids = [each for each in tournament.player_ids if _hears(tournament, each)]
    players.announce(*ids)
    await asyncio.gather(*(notifier.tell_player(each, PAGE, tournament.id, body) for each in ids))
