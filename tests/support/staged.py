"""Runs the real server, but lets a test stage the time, a game's position, and its luck.

python -m tests.support.staged serve ...
"""

import hashlib
import os
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from fastapi import Request
from msgspec.structs import replace
from sqlalchemy import select, update

from app import wiring
from app.cli import main
from app.commands import _serving
from app.computer.seat import player
from app.games.live.timekeeper import Timekeeper, system_time
from app.games.model.change import Change
from app.games.model.clocks import hand_over
from app.games.service import Games
from app.games.transitions.chance import from_seed, new_seed
from app.main import create_app
from app.rules import from_position
from app.store.db.writer import Conflict
from app.store.tables import heartbeat, processes
from app.wiring import schedule
from tests.support import seeded_computer


def repeatable_seed(_length):
    """Derives a seed from the running test's name and from how many seeds its servers have made."""
    with open(os.environ["STAGED_SEED_FILE"], "ab+", buffering=0) as file:
        file.write(b".")
        end = file.tell()
        file.seek(0)
        return hashlib.sha256(file.read(end)).hexdigest()


def schedule_without_backups(store, services):
    """Leaves backups to `do_chores`, so that what a backup holds does not depend on how fast a test runs."""
    return [each for each in schedule(store, services) if each.job != services.backups.run]


def create_staged_app():
    wiring.schedule = schedule_without_backups
    if "STAGED_SEED_FILE" in os.environ:
        sys.modules[new_seed.__module__].secrets = SimpleNamespace(token_hex=repeatable_seed)
        player.choose = seeded_computer.choose
    # The time's offset is kept in a file, so that it outlives a restart and all servers of a test share it.
    offset_file = Path(os.environ["STAGED_TIME_FILE"])
    scripts, scripted, wired = defaultdict(list), {}, {}

    def offset():
        return int(offset_file.read_text())

    def chance(game, state, index):
        script = scripts[game.id]
        # A transition that loses a race is run again, and must get the same answer.
        if (game.id, index) not in scripted and script and script[0] in state.legal:
            scripted[game.id, index] = script.pop(0)
        return scripted.get((game.id, index)) or from_seed(game, state, index)

    def let_time_pass(connection, milliseconds, played):
        # A hold after an outage ends here, so that all of this time is played.
        beat_at = connection.scalar(select(heartbeat.c.beat_at).with_for_update())
        held = max(0, beat_at - system_time() - offset())
        moved = {"beat_at": beat_at - held + milliseconds * played, "lost": heartbeat.c.lost - held}
        connection.execute(update(heartbeat).values(moved))
        connection.execute(update(processes).values(seen_at=processes.c.seen_at + milliseconds * played))
        draft = offset_file.with_suffix(".new")
        draft.write_text(str(offset() + milliseconds))
        draft.replace(offset_file)

    def make_games(store):
        wired.update(store=store, timekeeper=Timekeeper(store, lambda: system_time() + offset()))
        return Games(store, wired["timekeeper"], chance)

    app = create_app(make_games=make_games)

    @app.post("/api/staged/time", include_in_schema=False)
    async def pass_time(milliseconds: int, played: bool):
        await wired["store"].write(let_time_pass, milliseconds, played)
        await wired["timekeeper"].beat()

    @app.post("/api/staged/{game_id}/chance", include_in_schema=False)
    async def script_chance(game_id: str, actions: str):
        scripts[game_id] = actions.split()

    @app.post("/api/staged/{game_id}/position", include_in_schema=False)
    async def set_position(game_id: str, request: Request, turn_number: int):
        position = await request.json()

        def arrange(game, now):
            state = from_position(position, game.state.options)._replace(turn_number=turn_number)
            clock = game.clock
            if clock and turn_number >= game.first_timed_turn:
                clock = hand_over(clock, state, state, now.play_time)
            return Change(
                replace(game, state=state, clock=clock, undoable=None, version=game.version + 1), "staged"
            )

        await app.state.games.change(game_id, arrange)

    @app.post("/api/staged/sweep", include_in_schema=False)
    async def sweep():
        await app.state.sweeper.sweep()

    @app.post("/api/staged/chores", include_in_schema=False)
    async def do_chores():
        await app.state.backups.run()
        while True:
            # The periodic count may have taken the same games first.
            with suppress(Conflict):
                return await app.state.played_here.count()

    @app.get("/api/staged/rooms", include_in_schema=False)
    async def list_rooms():
        return list(app.state.games.in_memory)

    return app


def run(arguments):
    _serving.APP_FACTORY = "tests.support.staged:create_staged_app"
    return main(arguments)


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
