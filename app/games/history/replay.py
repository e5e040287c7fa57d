"""Builds a game's history from its record: the view after the deal, then one patch for each action."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from app.games.model.events import Event, ResultView
from app.games.model.game import TimeControlView
from app.games.views.patches import merge_patch
from app.games.views.position import HIDDEN, Hands
from app.games.views.view import state_view
from app.games.views.wire import ClockView, Patch, Players, StartPosition, TableView
from app.rules import BLACK, CHANCE, WHITE, State, describe
from app.rules.events import seen_by, turn_event
from app.rules.model.material import COLOR_NAMES, with_entry
from app.rules.model.state import Cards
from app.rules.records import Record, RecordError, Result, play_through, record_to_json

from .clock_times import ClockTimes


class Moment(NamedTuple):
    """At a moment a player decides or the game is over. Its events are those since the moment before."""

    state: State
    # The hands lack the cards that a typed record leaves out. In `state`, those cards are guesses.
    hands: tuple[Cards, ...]
    events: list[Event]
    # This many of the record's actions have been played.
    actions: int


class HistoryStep(TypedDict):
    patch: Patch
    events: list[Event]
    actions: int
    clock: NotRequired[ClockView]


class History(TypedDict):
    view: TableView
    events: list[Event]
    actions: int
    clock: NotRequired[ClockView]
    steps: list[HistoryStep]


def history_of(
    record: Record, seat: int | None, *, open_hands: bool, times: ClockTimes | None = None
) -> History:
    """Replays the record as far as it is legal. Without `open_hands`, only what `seat` could see is shown."""

    def changing_part(moment: Moment, version: int) -> TableView:
        hands = (
            moment.hands
            if open_hands
            else tuple(moment.hands[it] if it == seat else None for it in (WHITE, BLACK))
        )
        return _view_at(moment, None, version, hands)

    moments = moments_of(record, seat, open_hands=open_hands)
    first = next(moments)
    previous = changing_part(first, 0)
    whole: TableView = {**previous, "id": record.id or "", "players": record_to_json(record)["players"]}
    if record.position:
        whole["start"] = cast(StartPosition, record.position)
    if record.clock:
        whole["time_control"] = cast(TimeControlView, record.clock)
    if record.hints_used:
        whole["hints_used"] = record.hints_used
    if seat is not None:
        whole["you"] = COLOR_NAMES[seat]
    history: History = {"view": whole, "events": first.events, "actions": first.actions, "steps": []}
    if times:
        history["clock"] = _clock_view(times)
    before = first.state
    for version, moment in enumerate(moments, 1):
        view = changing_part(moment, version)
        history["steps"].append(
            {"patch": merge_patch(previous, view), "events": moment.events, "actions": moment.actions}
        )
        if times:
            times.advance(before, moment.state, moment.actions)
            history["steps"][-1]["clock"] = _clock_view(times)
        previous, before = view, moment.state
    return history


def _clock_view(times: ClockTimes) -> ClockView:
    white, black = times.clock.remaining
    return {"white": white, "black": black}


def table_view(moment: Moment, seat: int | None, game_id: str, players: Players, version: int) -> TableView:
    return {**_view_at(moment, seat, version, HIDDEN), "id": game_id, "players": players}


def _view_at(moment: Moment, seat: int | None, version: int, hands: Hands) -> TableView:
    view = cast(TableView, state_view(moment.state, seat, hands))
    view["version"], view["status"] = version, "playing"
    if moment.state.actor is None:
        result = {key: value for key, value in moment.events[-1].items() if key not in ("type", "n")}
        view.update({"status": "over", "result": cast(ResultView, result)})
    return view


def moments_of(record: Record, seat: int | None, *, open_hands: bool) -> Iterator[Moment]:
    """Yields at least one moment. Events are numbered from 1, and the last is `end` if the game is over."""
    count = 0
    for moment in _with_ending(_played(record), record):
        for index, event in enumerate(moment.events):
            count += 1
            moment.events[index] = cast(
                Event, {**(event if open_hands else seen_by(event, seat)), "n": count}
            )
        yield moment


def _played(record: Record) -> Iterator[Moment]:
    start = record.start
    hands = tuple(sorted(start.hands[WHITE])), tuple(sorted(start.hands[BLACK]))
    events: list[Event] = [{"type": "start"}]
    if dealt := start.actor != CHANCE:
        yield Moment(start, hands, [*events, turn_event(start)], 0)
        events = []
    with suppress(RecordError):
        for index, (before, action, after) in enumerate(play_through(record)):
            told = describe(before, action, after)
            if told and told[0]["type"] in ("draw", "play", "discard"):
                player = before.pending[-1].player
                hands = with_entry(
                    hands, player, _follow_card(hands[player], told[0], index in record.unseen)
                )
            events += told
            if after.actor != CHANCE:
                yield Moment(after, hands, events, index + 1)
                events, dealt = [], True
    if not dealt:
        yield Moment(start, ((), ()), [], 0)


def _with_ending(moments: Iterator[Moment], record: Record) -> Iterator[Moment]:
    """Adds the end. The king's capture and the turn limit come with an action; other endings add a moment."""
    last = next(moments)
    for moment in moments:
        yield last
        last = moment
    state, events, result = last.state, last.events, record.result
    if state.winner is not None:
        result = Result("king_captured", COLOR_NAMES[state.winner])
    elif (
        result
        and result.reason == "turn_limit"
        and state.turn_number > record.start.turn_number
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
        yield last._replace(state=state._replace(pending=()), events=[*events, cast(Event, end)])


def _follow_card(hand: Cards, event: Any, unseen: bool) -> Cards:
    """Returns the hand after an event with a card. An `unseen` card is taken out of the event instead."""
    cards = list(hand)
    if unseen:
        del event["card"]
    elif event["type"] == "draw":
        cards.append(event["card"])
    elif event["card"] in cards:
        cards.remove(event["card"])
    return tuple(sorted(cards))
