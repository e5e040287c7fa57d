"""The hub says each thing that happens to a game exactly once."""

from collections import Counter

import pytest

from app.games.live.broadcasts import TopicChanged
from app.games.live.hooks import Check, Hooks, Subscriber, ThroughOutbox
from app.games.model import lifecycle
from app.games.model.game import Seat
from app.games.transitions.seating import Terms
from app.players.identity.events import PlayersMerged
from app.rules import BLACK, WHITE
from tests.support.in_process import Installation, run, timed_game


def hear(tmp_path, scenario):
    """Returns all events of the scenario but `GameChanged`."""

    async def listening():
        async with Installation(f"sqlite:///{tmp_path}/games.db").process() as process:
            kinds = set(lifecycle.GameEvent.__subclasses__()) - {lifecycle.GameChanged}
            process.games.hooks.install([Subscriber(kind, heard.append) for kind in kinds])
            await scenario(process.games)

    heard = []
    run(listening())
    return heard


def names(events):
    return [type(event).__name__ for event in events]


def test_a_games_life_from_its_creation_to_its_deletion(tmp_path):
    async def scenario(games):
        game = await timed_game(games)
        await games.say(game.id, "aw", "hello", "Hello")
        for _repeat in range(2):
            await games.resign(game.id, "ab")
        await games.delete(game.id, lambda *_: None)

    events = hear(tmp_path, scenario)
    assert names(events) == [
        *("GameCreated", "SeatTaken"),
        *("SeatTaken", "SeatsChanged", "GameStarted", "PlayerAwaited"),
        *("TurnBegan", "PlayerAwaited") * 2,
        *("MessageSent", "GameEnded", "GameDeleted"),
    ]
    awaited = [event.colors for event in events if isinstance(event, lifecycle.PlayerAwaited)]
    assert (awaited, events[-2].by) == ([(WHITE,), (BLACK,), (WHITE,)], BLACK)


def test_a_withdrawn_invitation_ends_without_starting(tmp_path):
    async def scenario(games):
        await games.abort((await games.create(Seat("Fox", "w"), Terms())).id, "w")

    assert names(hear(tmp_path, scenario)) == ["GameCreated", "SeatTaken", "GameEnded"]


def test_a_rematch_is_created_and_started_by_the_change_that_accepts_it(tmp_path):
    async def scenario(games):
        game = await timed_game(games)
        await games.resign(game.id, "aw")
        await games.answer_rematch(game.id, "aw", "offer")
        await games.answer_rematch(game.id, "ab", "accept")

    events = hear(tmp_path, scenario)
    assert names(event for event in events if event.game.previous) == [
        "GameCreated",
        "GameStarted",
        "PlayerAwaited",
    ]
    first = Counter(names(event for event in events if not event.game.previous))
    assert (first["GameEnded"], first["RematchRequested"], first["RematchChanged"]) == (1, 2, 2)


@pytest.mark.parametrize(
    "hook",
    [
        Subscriber(PlayersMerged, print),
        Subscriber(lifecycle.GameEnded | PlayersMerged, ThroughOutbox("never", str, print)),
        Check(TopicChanged, print),
    ],
)
def test_a_hook_that_would_never_be_called_is_refused(hook):
    with pytest.raises(TypeError, match="never reaches"):
        Hooks().install([hook])
