"""Counts and voids results. A player's rating is what their results give, one after another."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from app.games.model.game import Game
from app.players.identity.tables import player_games, players
from app.rules import BLACK, WHITE
from app.store.db.engine import take_lock, upsert

from .glicko import COMPUTER_RATINGS, Rating
from .tables import rated_results, ratings

# An established player of the leaderboard has met so many opponents. Each level of the computer is one.
MIN_OPPONENTS = 3


class Result(NamedTuple):
    """Holds all that counting needs, since the game may be deleted first. The ids are by colour."""

    player_ids: tuple[str, str]
    computer: int
    winner: int | None
    ended_at: int
    both_have_played: bool = True

    @classmethod
    def of(cls, game: Game) -> Self | None:
        """Returns the game's result, or None if the game does not count."""
        seats = [seat for seat in game.seats if seat and (seat.player or seat.computer)]
        # A tournament's game can be forfeited before the deal.
        played = game.started_at is not None and not game.has_no_outcome
        if not (game.rated and played and game.result and game.ended_at and len(seats) == 2):
            return None
        computer = max(seat.computer for seat in seats)
        return cls(game.player_ids, computer, game.result.winner, game.ended_at, game.both_have_played)

    def moves(self, color: int) -> bool:
        """Says whether this colour's rating moves. Until both have had a turn, only the loser's does."""
        return self.both_have_played or self.winner == 1 - color


class Standing(NamedTuple):
    """Holds a rating as a player's last game left it."""

    rating: Rating = Rating()
    at: int = 0
    games: int = 0

    def rating_at(self, time: int) -> Rating:
        return self.rating.idle_for(time - self.at)

    def after(self, opponent: Rating, score: float, time: int) -> "Standing":
        return Standing(self.rating_at(time).after([(opponent, score)]), time, self.games + 1)


def standing_in(row: Row[Any]) -> Standing:
    return Standing(Rating(row.value, row.deviation, row.volatility), row.at, row.games)


def standings_of(connection: Connection, player_ids: Collection[str]) -> dict[str, Standing]:
    """Returns the standings of those players who have a rating."""
    rows = connection.execute(select(ratings).where(ratings.c.player_id.in_(player_ids)))
    return {row.player_id: standing_in(row) for row in rows}


def count(connection: Connection, game_id: str, result: Result) -> None:
    """Moves the ratings. A player who has been erased meanwhile counts as a new one for the opponent."""
    take_lock(connection)
    ids, time = _present_ids(connection, game_id, result), result.ended_at
    standings = standings_of(connection, ids)
    before = [standings.get(player, Standing()) for player in ids]
    for color in (each for each in (WHITE, BLACK) if ids[each] and result.moves(each)):
        opponent = COMPUTER_RATINGS[result.computer] if result.computer else before[1 - color].rating_at(time)
        score = 0.5 if result.winner is None else float(result.winner == color)
        after = before[color].after(opponent, score, time)
        row = {
            "player_id": ids[color],
            "game_id": game_id,
            "color": color,
            "score": score,
            "opponent_value": opponent.value,
            "opponent_deviation": opponent.deviation,
            "opponent": f"computer {result.computer}" if result.computer else ids[1 - color] or "erased",
            "voided": False,
        }
        connection.execute(insert(rated_results), row | _columns_with_change(before[color], after))
        _save(connection, ids[color], after)


def _present_ids(connection: Connection, game_id: str, result: Result) -> list[str]:
    """Returns the players' present ids by colour. A merged player has another id, and an erased one none."""
    # The lock waits for a merge that is under way, since that may move a rating.
    named = select(players.c.id).where(players.c.id.in_(result.player_ids)).order_by(players.c.id)
    existing = set(connection.scalars(named.with_for_update(read=True, key_share=True)))
    holder = select(player_games.c.player_id).filter_by(game_id=game_id)
    return [
        player if not player or player in existing else connection.scalar(holder.filter_by(color=color)) or ""
        for color, player in enumerate(result.player_ids)
    ]


def carry_over(connection: Connection, kept: str, merged: str) -> None:
    """Keeps whichever of the two ratings has more games, together with its results."""
    standings = standings_of(connection, [kept, merged])
    if standings.get(merged, Standing()).games > standings.get(kept, Standing()).games:
        for table in (ratings, rated_results):
            connection.execute(delete(table).filter_by(player_id=kept))
            connection.execute(update(table).filter_by(player_id=merged).values(player_id=kept))
    rename_opponent(connection, merged, kept)


def rename_opponent(connection: Connection, old: str, new: str) -> None:
    connection.execute(update(rated_results).filter_by(opponent=old).values(opponent=new))


def void(connection: Connection, game_id: str) -> Sequence[Row[Any]]:
    """Takes the game's result out of the ratings. Returns its rows as they were before."""
    take_lock(connection)
    rows = connection.execute(select(rated_results).where(rated_results.c.game_id == game_id)).all()
    for row in rows:
        if not row.voided:
            connection.execute(update(rated_results).where(rated_results.c.id == row.id).values(voided=True))
            _recount(connection, row.player_id, row.id)
    return rows


def _recount(connection: Connection, player_id: str, since: int) -> None:
    """Counts the player's later results anew. Opponents count as rated then, so no other rating moves."""
    number = rated_results.c.id
    counted = select(rated_results).where(rated_results.c.player_id == player_id, ~rated_results.c.voided)
    last = connection.execute(counted.where(number < since).order_by(number.desc()).limit(1)).first()
    standing, changes = standing_in(last) if last else Standing(), []
    for row in connection.execute(counted.where(number > since).order_by(number)):
        after = standing.after(Rating(row.opponent_value, row.opponent_deviation), row.score, row.at)
        changes.append({"number": row.id, **_columns_with_change(standing, after)})
        standing = after
    if changes:
        connection.execute(update(rated_results).where(number == bindparam("number")), changes)
    if standing.games:
        _save(connection, player_id, standing)
    else:
        connection.execute(delete(ratings).where(ratings.c.player_id == player_id))


def _columns(standing: Standing) -> dict[str, object]:
    return {**standing.rating._asdict(), "at": standing.at, "games": standing.games}


def _columns_with_change(before: Standing, after: Standing) -> dict[str, object]:
    return _columns(after) | {"change": round(after.rating.value) - round(before.rating.value)}


def _save(connection: Connection, player_id: str, standing: Standing) -> None:
    met = select(rated_results.c.opponent).filter_by(player_id=player_id, voided=False).distinct()
    lasts = standing.rating.established_for
    if lasts and len(connection.scalars(met.limit(MIN_OPPONENTS)).all()) < MIN_OPPONENTS:
        lasts = 0
    row = _columns(standing) | {"established_until": standing.at + lasts if lasts else None}
    statement = upsert(connection, ratings).values(player_id=player_id, **row)
    connection.execute(statement.on_conflict_do_update(index_elements=["player_id"], set_=row))
