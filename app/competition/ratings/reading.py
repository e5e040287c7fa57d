"""Reads ratings as they are shown: of a player, in a game, over time, and on the leaderboard."""

from collections.abc import Collection
from typing import cast

from sqlalchemy import Connection, or_, select

from app.games.model.game import Game
from app.players.identity.wire import RatingView
from app.players.moderation import contact
from app.rules.model.material import COLOR_NAMES

from .glicko import COMPUTER_RATINGS, Rating
from .results import Standing, standing_in, standings_of
from .tables import rated_results, ratings
from .wire import GameRatings, RatingHistory, SeatRating

MAX_HISTORY = 300


def rating_view(rating: Rating) -> RatingView:
    view: RatingView = {"value": round(rating.value)}
    return view if rating.established_for else {**view, "provisional": True}


def ratings_of(connection: Connection, player_ids: Collection[str], now: int) -> dict[str, RatingView]:
    standings = standings_of(connection, player_ids)
    return {player_id: rating_view(standing.rating_at(now)) for player_id, standing in standings.items()}


def in_game(connection: Connection, game: Game, now: int) -> GameRatings:
    """Returns the ratings that the game left once it is counted, and until then the present ones."""
    seats: dict[int, SeatRating] = {}
    standings = standings_of(connection, game.player_ids)
    for color, seat in enumerate(game.holders):
        if seat and (seat.computer or seat.player):
            own = standings.get(seat.player, Standing()).rating_at(now)
            seats[color] = cast(SeatRating, rating_view(COMPUTER_RATINGS.get(seat.computer, own)))
    # The time of the end must match too, since a deleted game's id can come again.
    its_own = (rated_results.c.game_id == game.id, rated_results.c.at == game.ended_at)
    rows = connection.execute(select(rated_results).where(*its_own)).all()
    for row in rows:
        if not row.voided:
            seats[row.color] = {**rating_view(standing_in(row).rating), "change": row.change}
    view: GameRatings = {"ratings": {COLOR_NAMES[color]: rating for color, rating in seats.items()}}
    return {**view, "voided": True} if any(row.voided for row in rows) else view


def changes_of(connection: Connection, player_id: str, game_ids: Collection[str]) -> dict[str, int]:
    results = rated_results.c
    # The query does not filter by player, or the database might walk through all the player's results.
    rows = connection.execute(select(rated_results).where(results.game_id.in_(game_ids), ~results.voided))
    return {row.game_id: row.change for row in rows if row.player_id == player_id}


def history_of(connection: Connection, player_id: str) -> RatingHistory:
    """Returns the latest ratings without their games, since games made by link must stay unlisted."""
    query = select(rated_results).where(rated_results.c.player_id == player_id, ~rated_results.c.voided)
    latest = connection.execute(query.order_by(rated_results.c.id.desc()).limit(MAX_HISTORY)).all()
    return {
        "games": latest[0].games if latest else 0,
        "history": [{**rating_view(standing_in(row).rating), "at": row.at} for row in reversed(latest)],
    }


def best(connection: Connection, now: int, limit: int, *, established: bool) -> dict[str, int]:
    """Returns the ids of the highest rated players, in order, each with the number of their rated games."""
    until = ratings.c.established_until
    wanted = until > now if established else or_(until.is_(None), until <= now)
    query = select(ratings.c.player_id, ratings.c.games).order_by(ratings.c.value.desc())
    query = query.where(wanted, ratings.c.player_id.not_in(contact.all_hidden(now)))
    return {row.player_id: row.games for row in connection.execute(query.limit(limit))}
