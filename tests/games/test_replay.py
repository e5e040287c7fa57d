"""Looking back through a running game gives nothing away."""

import asyncio
import random
import threading

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.history.cache import Encoded, ReplayCache
from app.games.history.replay import history_of
from app.games.history.replay_queue import MAX_WAITING, in_replay_queue
from app.games.model.refusal import Refusal
from app.rules import BLACK, WHITE
from app.rules.model.supply import deck
from app.rules.records import Record, play_through
from tests.rules.records.games import random_record
from tests.support.fuzzing import examples


def with_other_secrets(actions, seat, chooser):
    """Returns the same game, in which each card that `seat` has never seen is another one of the deck."""
    steps = list(play_through(Record(tuple(actions))))
    held = {WHITE: [], BLACK: []}
    for index, (before, action, _) in enumerate(steps):
        verb, _, card = action.partition(":")
        hand = held[before.pending[-1].player]
        if verb == "card":
            hand.append(index)
        elif verb in ("play", "discard"):
            hand.remove(next(drawn for drawn in reversed(hand) if actions[drawn] == f"card:{card}"))
    others, spare = list(actions), deck(steps[-1].after)
    chooser.shuffle(spare)
    for index in (index for color, hand in held.items() if color != seat for index in hand):
        others[index] = f"card:{spare.pop()}"
    return others


def sent(actions, seat, **options):
    return msgspec.json.encode(history_of(Record(tuple(actions)), seat, **options))


@examples(60)
@given(number=st.integers(0, 10**6), turns=st.integers(0, 24), seat=st.sampled_from([WHITE, BLACK, None]))
def test_no_byte_depends_on_a_hidden_card(number, turns, seat):
    actions = random_record(number, turns=turns, peaceful=True)["actions"]
    others = with_other_secrets(actions, seat, random.Random(number))
    assert sent(actions, seat, open_hands=False) == sent(others, seat, open_hands=False)
    assert (sent(actions, seat, open_hands=True) == sent(others, seat, open_hands=True)) == (
        actions == others
    )


def test_the_queue_is_bounded_and_leaves_the_event_loop_free():
    async def crowd():
        release = threading.Event()
        waiting = [asyncio.create_task(in_replay_queue(release.wait)) for _ in range(MAX_WAITING)]
        await asyncio.sleep(0)
        try:
            with pytest.raises(Refusal, match="too many replays"):
                await in_replay_queue(list)
        finally:
            release.set()
        assert all(await asyncio.gather(*waiting))
        assert await in_replay_queue(list) == []

    asyncio.run(crowd())


def test_a_crowd_shares_one_build_even_if_its_first_caller_leaves():
    async def crowd():
        cache, builds, release = ReplayCache(), [], asyncio.Event()

        async def build():
            builds.append(1)
            await release.wait()
            return Encoded.of(b"history")

        first, *others = (asyncio.create_task(cache.get("game", build)) for _ in range(300))
        await asyncio.sleep(0)
        first.cancel()
        release.set()
        assert {body.plain for body in await asyncio.gather(*others)} == {b"history"}
        await cache.get("game", build)
        assert len(builds) == 1

    asyncio.run(crowd())


def test_the_cache_keeps_the_recently_used_and_no_failure():
    body = Encoded.of(b"history")

    async def build():
        return body

    async def fail():
        raise Refusal("unavailable", "away")

    async def fill():
        cache = ReplayCache(max_bytes=2 * body.size)
        for key in "abac":
            await cache.get(key, build)
        with pytest.raises(Refusal):
            await cache.get("d", fail)
        assert [key for key in "abcd" if key in cache] == ["a", "c"]

    asyncio.run(fill())
