"""Checks what must hold after any fault."""

import time

from sqlalchemy import select

from app.admin.consistency import differences
from app.games.model.game import decode_game
from app.games.storage import reading
from app.games.storage.loading import load_game
from app.games.storage.tables import entries, games
from app.rules import ACTOR_NAMES
from app.store.db.engine import connect
from tests.faults.arena import PATIENCE_SECONDS
from tests.support.matches import Match
from tests.support.servers import wait_until

# A request may get these errors when another tab was quicker.
_LOST_RACE = {"stale_version", "game_over"}


def check(arena):
    """Pauses the players, and then makes the three checks."""
    arena.run(arena.pause())
    engine = connect(arena.database_url)
    try:
        with engine.connect() as connection:
            every_client_converges(arena, connection)
            acknowledged_means_stored_once(arena.ledger, connection)
            every_log_replays(connection)
    finally:
        engine.dispose()
    assert not arena.ledger.complaints, arena.ledger.complaints
    for server in arena.servers:
        assert "Traceback" not in server.log, server.log


def every_client_converges(arena, connection):
    def lag_of(client):
        match = Match(arena.servers[0], client.game_id, {client.color: client.token})
        if client.view != (view := match.get(client.color).json()):
            return f"sees {client.view}, not {view}"
        if client.last_event != load_game(connection, client.game_id).event_count:
            return "lacks events"
        if not client.finished and not all(client.presence[color]["online"] for color in ("white", "black")):
            return f"sees {client.presence}"
        return None

    deadline = time.monotonic() + PATIENCE_SECONDS
    # A request that is still on its way can add an event after the other tabs have been compared.
    wait_until(lambda: not any(each.pending for each in list(arena.clients)), PATIENCE_SECONDS)
    clients = list(arena.clients)
    while lags := [f"{each.game_id} {each.color} {lag}" for each in clients if (lag := lag_of(each))]:
        assert time.monotonic() < deadline, lags
        time.sleep(0.2)
    for client in clients:
        if client.finished:
            client.dismissed = True
            arena.clients.remove(client)


def acknowledged_means_stored_once(ledger, connection):
    acknowledged, refused = dict(ledger.acknowledged), dict(ledger.refused)
    rows = connection.execute(select(entries).where(entries.c.request_id.is_not(None))).all()
    stored = {(row.game_id, ACTOR_NAMES[row.seat], row.request_id): row for row in rows}
    assert len(stored) == len(rows), "a request is stored twice"
    assert not (odd := stored.keys() ^ acknowledged.keys()), f"stored or acknowledged, not both: {odd}"
    for key, row in stored.items():
        frame = ledger.sent[key]
        assert acknowledged[key] == {row.version}, (row, acknowledged[key])
        assert row.kind == frame["type"], (row, frame)
        assert row.actions.partition(" ")[0] == frame.get("action", ""), (row, frame)
        assert row.version == frame.get("version", row.version - 1) + 1, (row, frame)
    for key, codes in refused.items():
        assert key not in stored, f"{stored[key]} was refused with {codes}"
        assert codes <= _LOST_RACE, (ledger.sent[key], codes)


def every_log_replays(connection):
    for game in map(decode_game, connection.scalars(select(games.c.snapshot)).all()):
        found = differences(game, reading.log_of(connection, game.id, game.seq))
        assert not found, (game, found)
