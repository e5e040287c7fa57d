"""Reads a page of the games that a search finds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection

from app.games.model.game import Game
from app.games.storage.loading import GAME_ID, load_games
from app.games.storage.reading import seqs_of
from app.games.storage.saving import turns_of
from app.games.views.view import summary_of

from .queries.finding import Filter, Place, find_games, find_in_chat
from .search import Search, cursor_of, terms_of

Row = dict[str, Any]


class Page(NamedTuple):
    games: list[Game]
    # These are the cursors for `before` and `after`, if there are games on that side.
    previous: str | None
    next: str | None
    # A search of the chat gives a message of each game, and is partial if older messages went unread.
    messages: Mapping[str, str] = {}
    partial: bool = False

    @property
    def rows(self) -> list[Row]:
        return [
            row_of(game) | ({"message": self.messages[game.id]} if self.messages else {})
            for game in self.games
        ]


def row_of(game: Game) -> Row:
    """Describes a game for a list. The row holds no secret."""
    times = {"created_at": game.created_at, "started_at": game.started_at, "ended_at": game.ended_at}
    row = summary_of(game) | {"turn_number": turns_of(game)}
    return row | {name: time for name, time in times.items() if time is not None}


def read_page(connection: Connection, search: Search) -> Page:
    backwards = search.before is not None
    order = search.order._replace(descending=search.order.descending != backwards)
    start = search.before or search.after
    wanted = _filter_of(connection, search)
    if wanted.said:
        found, messages, partial = find_in_chat(connection, wanted, order, start)
    else:
        found, messages, partial = find_games(connection, wanted, order, start, search.limit + 1), {}, False
    shown = found[: search.limit]
    behind: Place | None = shown[0] if start and shown else None
    ahead: Place | None = shown[-1] if len(found) > search.limit else None
    games = load_games(connection, [place.game_id for place in shown])
    if backwards:
        return Page(games[::-1], cursor_of(ahead), cursor_of(behind), messages, partial)
    return Page(games, cursor_of(behind), cursor_of(ahead), messages, partial)


def _filter_of(connection: Connection, search: Search) -> Filter:
    if GAME_ID.fullmatch(search.text) and seqs_of(connection, [search.text]):
        return search.filter._replace(game_id=search.text)
    return search.filter._replace(names=terms_of(search.text))
