"""Looking back through a running game gives nothing away."""

import random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from app.games.history.replay import history_of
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
