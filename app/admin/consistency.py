"""Checks that replaying a game's log gives the stored game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.games.model.game import Game
from app.games.model.log import Entry, standing_actions
from app.games.storage.loading import decode_events
from app.games.transitions.chance import from_seed
from app.games.transitions.endings import result_json
from app.rules import CHANCE, IllegalAction, State, replay

from .wording import ENGLISH


class Difference(NamedTuple):
    """Names the sentence `admin.difference.KIND`. None names a card, since the game may be running."""

    kind: str
    params: Mapping[str, object] = {}
    # These parts of the stored game differ. Their names are the code's, so no player is shown them.
    parts: Sequence[str] = ()

    def __str__(self) -> str:
        sentence = ENGLISH.t(f"admin.difference.{self.kind}", **self.params)
        return f"{sentence.removesuffix('.')} in: {', '.join(self.parts)}." if self.parts else sentence


def differences(game: Game, log: Sequence[Entry]) -> list[Difference]:
    if game.damaged:
        return [Difference("damaged")]
    if [entry.seq for entry in log] != list(range(game.seq + 1)):
        return [Difference("incomplete", {"found": len(log), "total": game.seq + 1})]
    try:
        actions, events = standing_actions(log), decode_events(entry.events for entry in log)
    except (IndexError, ValueError):
        return [Difference("unreadable")]
    state, played, chance_count = game.start_state, 0, 0
    unseeded: list[Difference] = []
    try:
        for before, action, after in replay(state, actions):
            state, played = after, played + 1
            if before.actor == CHANCE:
                if not unseeded and action != from_seed(game, before, chance_count):
                    unseeded = [Difference("unseeded", {"action": played, "turn": before.turn_number})]
                chance_count += 1
    except IllegalAction:
        return [*unseeded, Difference("illegal", {"action": played + 1, "turn": state.turn_number})]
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
    return unseeded + ([Difference("unequal", parts=unequal)] if unequal else [])
