"""Changes to several games, and whatever goes with them, inside one write to the database."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from app.games.model.change import Change, Transition
from app.games.model.game import Game, Now
from app.games.storage.commits import delete_game, write_commits
from app.games.storage.loading import load_game
from app.games.storage.saving import prepare_commit, tallies_of

from .outbox import Step

# `Transaction.change`, as a feature is given it.
ChangeGame = Callable[[str, Transition], Game]


class Transaction:
    """Its methods raise Conflict if another change came first. No guard sees these changes."""

    def __init__(self, connection: Connection, now: Now) -> None:
        self.connection = connection
        self.steps: list[Step] = []
        self._now = now

    def change(self, game_id: str, transition: Transition) -> Game:
        """Returns the game as it is afterwards. A damaged game is left as it is."""
        before = load_game(self.connection, game_id, even_damaged=True)
        if before.damaged or (change := transition(before, self._now)) is None:
            return before
        game, commit = prepare_commit(before, change, self._now)
        write_commits(self.connection, [commit])
        self.steps.append((before, game))
        return game

    def create(self, changes: Sequence[Change]) -> None:
        if created := [prepare_commit(None, change, self._now) for change in changes]:
            write_commits(self.connection, [commit for _, commit in created])
            self.steps += [(None, game) for game, _ in created]

    def delete(self, game_id: str) -> Game:
        game = load_game(self.connection, game_id, even_damaged=True)
        delete_game(self.connection, game_id, game.seq, tallies_of(game))
        self.steps.append((game, None))
        return game
