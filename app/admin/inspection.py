"""Reads all that the admin may know of one game, and decides whether its cards are masked."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from app.games.model.clocks import DAY_MS
from app.games.model.game import Game
from app.games.model.log import Entry
from app.games.storage import reading
from app.games.storage.loading import load_game
from app.games.views.position import HIDDEN
from app.games.views.view import state_view, view_of
from app.players.moderation import reports
from app.rules.house_rules import options_text
from app.study.review.queries import analysis_of

from .consistency import differences
from .listing import row_of
from .queries import connection_log
from .retention.lifetimes import CONNECTION_DAYS
from .summary import summary_of
from .timeline import timeline_of


def is_masked(game: Game, log: Sequence[Entry]) -> bool:
    """A reveal holds until the next card is drawn, so the players hear of every look at something new."""
    if game.status == "over":
        return False
    for entry in reversed(log):
        if entry.kind == "admin_reveal":
            return False
        if any(action.startswith("card:") for action in entry.actions.split()):
            break
    return True


def _waiting_since(game: Game, log: Sequence[Entry]) -> int:
    """Returns when the pending decision came up. Chat and offers leave the version alone."""
    return next((entry.at for entry in log if entry.version == game.version), game.updated_at)


def read_details(connection: Connection, game_id: str, now: int) -> dict[str, Any]:
    game = load_game(connection, game_id, even_damaged=True)
    log = reading.log_of(connection, game_id, game.seq)
    masked = is_masked(game, log)
    position = state_view(game.state, None, HIDDEN if masked else game.state.hands)["position"]
    visits = connection_log.connections_of(connection, game_id)
    outages = connection_log.outages_between(connection, game.created_at, game.ended_at)
    found = differences(game, log)
    timeline = timeline_of(log, visits, outages, masked=masked)
    analysis = analysis_of(connection, game_id) if game.status == "over" else None
    kept_since = now - CONNECTION_DAYS * DAY_MS
    links = reading.seqs_of(connection, [game.previous])
    return {
        "game": row_of(game),
        **({} if game.status == "over" else {"waiting_since": _waiting_since(game, log)}),
        **({"previous_deleted": True} if game.previous and not links else {}),
        "masked": masked,
        "house_rules": options_text(game.state.options),
        **({"start": game.start} if game.start else {}),
        **({} if game.damaged else {"view": view_of(game, None) | {"position": position}}),
        "reports": reports.of_game(connection, game_id),
        "check": {"ok": not found, "differences": [*map(str, found)]},
        **(
            {}
            if game.started_at is None or game.damaged
            else {"summary": summary_of(game, timeline, found, analysis, kept_since)}
        ),
        "timeline": timeline,
    }
