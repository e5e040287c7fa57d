"""Checks that replaying a game's log gives the stored game."""

from collections.abc import Sequence

from app.games.history.records import standing_actions
from app.games.model.game import Game
from app.games.storage.loading import decode_events
from app.games.storage.reading import Entry
from app.games.transitions.chance import from_seed
from app.games.transitions.endings import result_json
from app.rules import CHANCE, IllegalAction, State, replay


def differences(game: Game, log: Sequence[Entry]) -> list[str]:
    """Returns a sentence for each difference. None names a card, since the game may be running."""
    if [entry.seq for entry in log] != list(range(game.seq + 1)):
        return [f"The log has {len(log)} of the game's {game.seq + 1} entries."]
    try:
        actions, events = standing_actions(log), decode_events(entry.events for entry in log)
    except (IndexError, ValueError):
        return ["The log cannot be read."]
    state, played, chance_count = game.start_state, 0, 0
    unseeded: list[str] = []
    try:
        for before, action, after in replay(state, actions):
            state, played = after, played + 1
            if before.actor == CHANCE:
                if not unseeded and action != from_seed(game, before, chance_count):
                    unseeded = [f"Action {played}, in turn {before.turn_number}, is not what the seed gives."]
                chance_count += 1
    except IllegalAction:
        return [*unseeded, f"Action {played + 1}, in turn {state.turn_number}, is illegal."]
    endings = [
        {name: value for name, value in event.items() if name not in ("type", "n")}
        for event in events
        if event["type"] == "end"
    ]
    stored_and_replayed = {
        **{
            name.replace("_", " "): (getattr(game.state, name), getattr(state, name))
            for name in State._fields
        },
        "version": (game.version, log[-1].version),
        "number of events": (game.event_count, len(events)),
        "number of rolls and draws": (game.chance_count, chance_count),
        "die faces": (game.rolls, tuple(actions.count(f"die:{face}") for face in range(1, 7))),
        "result": ([result_json(game.result)] if game.result else [], endings),
    }
    unequal = [name for name, (stored, replayed) in stored_and_replayed.items() if stored != replayed]
    return unseeded + ([f"The stored game differs from its log in: {', '.join(unequal)}."] if unequal else [])
