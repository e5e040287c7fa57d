"""Turns a stored game into a record."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import cast

from app.games.model.game import Game
from app.games.transitions.endings import result_json
from app.games.views.view import players_of
from app.rules import commitment_of
from app.rules.records import Fairness, Player, Record, Result


def iso_time(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def record_of(game: Game, actions: Iterable[str]) -> Record:
    """Returns the game's record, which names every card and so must not leave the server during the game."""
    created_at, started_at, ended_at = (
        None if time is None else iso_time(time) for time in (game.created_at, game.started_at, game.ended_at)
    )
    return Record(
        actions=tuple(actions),
        options=game.state.options,
        position=game.start_position,
        players={
            color: Player(each["name"], each.get("computer")) for color, each in players_of(game).items()
        },
        result=Result(**result_json(game.result)) if game.result else None,
        fairness=Fairness(
            commitment_of(game.seed),
            game.seed if game.status == "over" else None,
            ("", "") if game.started_at is None else game.entropy,
        ),
        id=game.id,
        clock=cast(dict[str, int], game.clock.control.as_json()) if game.clock else None,
        created_at=created_at,
        started_at=started_at,
        ended_at=ended_at,
        hints_used=game.hints_used,
    )
