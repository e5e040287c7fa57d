"""Merges a game's log, its players' connections and the server's outages into one timeline."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

import msgspec

from app.games.model.events import Event
from app.games.model.log import Entry, standing_steps
from app.rules import ACTOR_NAMES
from app.rules.events import seen_by

Item = dict[str, Any]

# A page with every action of a very long game would be slow to make and to read.
_TURNS_IN_FULL = 150


def timeline_of(
    log: Sequence[Entry],
    visits: Iterable[tuple[int, int, bool]],
    outages: Iterable[tuple[int, int]],
    *,
    masked: bool,
) -> list[Item]:
    connections = (
        {"at": at, "kind": "connect" if online else "disconnect", "by": ACTOR_NAMES[seat]}
        for at, seat, online in visits
    )
    gaps = ({"at": start, "kind": "outage", "until": end} for start, end in outages)
    # Merging, unlike sorting, keeps the log's order even if the system's time was set back.
    return list(heapq.merge(_logged(log, masked), connections, gaps, key=lambda item: item["at"]))


class Turn(NamedTuple):
    # A `turn` event opens a turn, and `end` opens what follows the game. Before the first turn this is None.
    opening: Item | None
    items: list[Item]
    # The turn begins at this moment of the replay.
    moment: int | None = None


def _by_turn(timeline: Iterable[Item]) -> list[Turn]:
    turns = [Turn(None, [])]
    for item in timeline:
        turns[-1].items.append(item)
        turns += [
            Turn(event, [], item.get("moment"))
            for event in item.get("events", ())
            if event["type"] in ("turn", "end")
        ]
    return [turn for turn in turns if turn.items or (turn.opening and turn.opening["type"] == "turn")]


def turns_in_full(last: int, wanted: int | None) -> range:
    """Chooses the turns whose actions a page shows: those around the `wanted` one, or else the latest."""
    first = max(1, min(last - _TURNS_IN_FULL + 1, (wanted or last) - _TURNS_IN_FULL // 4))
    return range(first, min(last + 1, first + _TURNS_IN_FULL))


def abridged(timeline: Iterable[Item], in_full: range) -> list[Turn]:
    """Groups the items by turn. Outside `in_full` it drops the actions, and turns with nothing else."""
    turns = []
    for turn in _by_turn(timeline):
        if not turn.opening or turn.opening["type"] == "end" or turn.opening["number"] in in_full:
            turns.append(turn)
        elif others := [item for item in turn.items if item["kind"] not in ("action", "undo")]:
            turns.append(turn._replace(items=others))
    return turns


def _logged(log: Sequence[Entry], masked: bool) -> Iterator[Item]:
    standing, turn, moment = {entry.seq for entry in standing_steps(log)}, 0, -1
    for entry in log:
        events = _events(entry)
        item: Item = {"at": entry.at, "kind": entry.kind, "seq": entry.seq}
        if turn:
            item["turn"] = turn
        if entry.seat is not None:
            item["by"] = ACTOR_NAMES[entry.seat]
        if entry.actions:
            item["actions"] = [
                "card:?" if masked and action.startswith("card:") else action
                for action in entry.actions.split()
            ]
        if entry.kind == "action" and entry.seq not in standing:
            item["undone"] = True
        else:
            moment += entry.kind in ("start", "action")
            if moment >= 0:
                item["moment"] = moment
        if entry.detail:
            item["clock"] = msgspec.json.decode(entry.detail)
        item["events"] = [seen_by(event, None) for event in events] if masked else events
        turn = next((event["number"] for event in events if event["type"] == "turn"), turn)
        yield item


def _events(entry: Entry) -> list[Event]:
    """Returns no events for a damaged entry, so that the others still show. The log's check reports it."""
    try:
        return cast(list[Event], msgspec.json.decode(entry.events, type=list[dict[str, Any]]))
    except msgspec.DecodeError:
        return []
