"""A game's history for stepping through it: the view after the deal, then one patch for each step."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, cast

from app.games.model.events import Event
from app.games.views.patches import merge_patch
from app.games.views.view import View, state_view
from app.rules import ACTOR_NAMES, BLACK, CHANCE, WHITE, State, describe, new_game
from app.rules.records import Record, RecordError, Result, play_through, record_to_json
from app.rules.unstable import seen_by

History = dict[str, Any]

# These take about a millisecond, after which this thread lets the event loop run.
_STEPS_BETWEEN_PAUSES = 10


class Moment(NamedTuple):
    """A state in which a player decides or the game is over, with the events since the last such state."""

    state: State
    # Without the cards that a typed record leaves out: in `state`, those are guesses.
    hands: tuple[list[int], ...]
    events: list[Event]
    # How many of the record's actions have been played.
    actions: int


def history_of(record: Record, seat: int | None, *, open_hands: bool) -> History:
    """As far as the record is legal. Without `open_hands` it holds only what `seat` could see."""
    unchanging: View = {"id": record.id or "", "players": record_to_json(record)["players"]}
    if record.clock:
        unchanging["time_control"] = record.clock
    if seat is not None:
        unchanging["you"] = ACTOR_NAMES[seat]
    steps: list[dict[str, Any]] = []
    previous: View = {}
    for moment in moments_of(record, seat, open_hands=open_hands):
        view: View = (
            unchanging | state_view(moment.state, None) | {"status": "playing", "version": len(steps)}
        )
        for color in (WHITE, BLACK):
            if open_hands or color == seat:
                view["position"][ACTOR_NAMES[color]]["hand"] = moment.hands[color]
        if moment.state.actor is None:
            view |= {"status": "over", "result": result_at(moment)}
        steps.append(
            {"patch": merge_patch(previous, view), "events": moment.events, "actions": moment.actions}
        )
        previous = view
        if len(steps) % _STEPS_BETWEEN_PAUSES == 0:
            time.sleep(0)
    first, *later = steps
    return {"view": first["patch"], "events": first["events"], "actions": first["actions"], "steps": later}


def moments_of(record: Record, seat: int | None, *, open_hands: bool) -> Iterator[Moment]:
    """At least one. Their events are numbered from 1, and the last is `end` if the game is over."""
    count = 0
    for moment in _with_ending(_played(record), record):
        events = moment.events if open_hands else [seen_by(event, seat) for event in moment.events]
        yield moment._replace(events=[event | {"n": n} for n, event in enumerate(events, count + 1)])
        count += len(events)


def result_at(ending: Moment) -> dict[str, Any]:
    return {key: value for key, value in ending.events[-1].items() if key not in ("type", "n")}


def _played(record: Record) -> Iterator[Moment]:
    hands: tuple[list[int], list[int]] = ([], [])
    events: list[Event] = [{"type": "start"}]
    dealt = False
    with suppress(RecordError):
        for index, (before, action, after) in enumerate(play_through(record)):
            told = cast(list[Event], describe(before, action, after))
            _follow_card(hands[before.pending[-1].player], told, unseen=index in record.unseen)
            events += told
            if after.actor != CHANCE:
                yield Moment(after, (sorted(hands[WHITE]), sorted(hands[BLACK])), events, index + 1)
                events, dealt = [], True
    if not dealt:
        yield Moment(new_game(record.options), ([], []), [], 0)


def _with_ending(moments: Iterator[Moment], record: Record) -> Iterator[Moment]:
    """The king's capture and the turn limit end a game with an action. Other endings add a moment."""
    last = next(moments)
    for moment in moments:
        yield last
        last = moment
    state, events, result = last.state, last.events, record.result
    if state.winner is not None:
        result = Result("king_captured", ACTOR_NAMES[state.winner])
    elif (
        result
        and result.reason == "turn_limit"
        and state.turn_number > 1
        and events[-1:]
        and events[-1]["type"] == "turn"
    ):
        # The turn that was announced last never began.
        state = state._replace(turn=1 - state.turn, turn_number=state.turn_number - 1)
        events = events[:-1]
    else:
        yield last
        events = []
    if result:
        end = {"type": "end"} | {name: value for name, value in result._asdict().items() if value}
        yield last._replace(state=state._replace(pending=()), events=[*events, end])


def _follow_card(hand: list[int], told: list[Event], *, unseen: bool) -> None:
    if not told or "card" not in told[0]:
        return
    event = told[0]
    if unseen:
        del event["card"]
    elif event["type"] == "draw":
        hand.append(event["card"])
    elif event["card"] in hand:
        hand.remove(event["card"])
