"""A game's history for stepping through it: the view after the deal, then one patch for each step."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from app.games.model.events import Event
from app.games.model.game import Game
from app.games.transitions.endings import result_json
from app.games.views.patches import merge_patch
from app.games.views.view import View, players_of, state_view
from app.rules import ACTOR_NAMES, BLACK, CHANCE, WHITE, State, describe, new_game
from app.rules.records import Record, RecordError, Result, play_through, record_from_json
from app.rules.unstable import seen_by

History = dict[str, Any]

# About a millisecond, after which the event loop's thread gets the interpreter.
_STEPS_AT_A_STRETCH = 10
_WHILE_PLAYING = ("actor", "decision", "step", "effect", "promotion")


class _Moment(NamedTuple):
    """A state in which a player decides, or nobody, with what led to it from the last such state."""

    state: State
    hands: tuple[list[int], ...]
    events: list[Event]
    actions: int


def history_of_game(game: Game, actions: list[str], seat: int | None, *, reveal: bool = False) -> History:
    """While the game runs, it holds only what `seat` could see, unless `reveal`. It never holds the seed."""
    record = record_from_json(
        {
            "id": game.id,
            "options": game.state.options._asdict(),
            "players": players_of(game),
            "clock": game.clock and game.clock.control.as_json(),
            "actions": actions,
            "result": game.result and result_json(game.result),
        }
    )
    return history_of(record, record.result, seat, open_hands=reveal or game.status == "over")


def history_of(record: Record, result: Result | None, seat: int | None, *, open_hands: bool) -> History:
    """As far as the record is legal, and ending with `result` if there is one."""
    frame = _frame(record, seat)
    steps: list[dict[str, Any]] = []
    previous: View = {}
    event_count = 0

    def add(view: View, events: list[Event], actions: int) -> None:
        nonlocal previous, event_count
        numbered = [event | {"n": n} for n, event in enumerate(events, event_count + 1)]
        view = frame | view | {"version": len(steps)}
        steps.append({"patch": merge_patch(previous, view), "events": numbered, "actions": actions})
        previous, event_count = view, event_count + len(events)

    def view_at(moment: _Moment) -> View:
        view = state_view(moment.state, None)
        for color in (WHITE, BLACK):
            if open_hands or color == seat:
                view["position"][ACTOR_NAMES[color]]["hand"] = moment.hands[color]
        return view

    for moment in _moments(record):
        events = moment.events if open_hands else [seen_by(event, seat) for event in moment.events]
        if moment.state.winner is None:
            add(view_at(moment), events, moment.actions)
            events = []
        else:
            result = result or Result("king_captured", ACTOR_NAMES[moment.state.winner])
        if len(steps) % _STEPS_AT_A_STRETCH == 0:
            time.sleep(0)
    if result:
        ending = {name: value for name, value in result._asdict().items() if value}
        still = {key: value for key, value in view_at(moment).items() if key not in _WHILE_PLAYING}
        add(
            still | {"status": "over", "result": ending}, [*events, {"type": "end", **ending}], moment.actions
        )
    first, *later = steps
    return {"view": first["patch"], "events": first["events"], "actions": first["actions"], "steps": later}


def _frame(record: Record, seat: int | None) -> View:
    players = {
        color: {"name": name} | ({"computer": level} if level else {})
        for color, (name, level) in record.players.items()
    }
    frame: View = {"id": record.id or "", "status": "playing", "players": players}
    if record.clock:
        frame["time_control"] = record.clock
    return frame if seat is None else frame | {"you": ACTOR_NAMES[seat]}


def _moments(record: Record) -> Iterator[_Moment]:
    """At least one. A card that was not written down is in no hand, since it is only a guess."""
    hands: tuple[list[int], list[int]] = ([], [])
    events: list[Event] = [{"type": "start"}] if record.actions else []
    dealt = False
    try:
        for index, (before, action, after) in enumerate(play_through(record)):
            told = cast(list[Event], describe(before, action, after))
            _follow_card(hands[before.pending[-1].player], told, unseen=index in record.unseen)
            events += told
            if after.actor != CHANCE:
                yield _Moment(after, (sorted(hands[WHITE]), sorted(hands[BLACK])), events, index + 1)
                events, dealt = [], True
    except RecordError:
        pass
    if not dealt:
        yield _Moment(new_game(record.options), ([], []), [], 0)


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
