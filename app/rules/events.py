"""What an action did, as events for a log or an animation."""

from typing import Any

from .engine.play import promotion_square
from .model.geometry import SQUARE_NAMES
from .model.material import ACTOR_NAMES, BLACK, EMPTY, WHITE, owner_of
from .model.notation import ACTIONS, Action
from .model.state import State

Event = dict[str, Any]


def describe(before: State, action: str, after: State) -> list[Event]:
    """The events of `after = apply(before, action)`. The `card` of a `draw` is its player's secret."""
    player = before.pending[-1].player
    parts = ACTIONS[action]
    # A roll or a draw is told once chance has answered it.
    events = [] if parts.verb in ("roll", "draw") else [_event_of(before, parts, after, player)]
    if parts.verb == "flip":
        events.append(_takeover(after))
    elif parts.verb in ("die", "play"):
        events += _outcome(before, after, player)
    elif parts.verb == "card" and before.discards and not after.discards:
        events.append({"type": "reshuffle"})
    if after.turn_number != before.turn_number or (
        parts.verb == "card" and after.step == "move" and after.hands[BLACK]
    ):
        events.append({"type": "turn", "by": ACTOR_NAMES[after.turn], "number": after.turn_number})
    return events


def seen_by(event: Event, seat: int | None) -> Event:
    """The event as a seat, or with None a spectator, may know it while the game runs."""
    if event["type"] != "draw" or (seat is not None and event["by"] == ACTOR_NAMES[seat]):
        return event
    return {key: event[key] for key in ("type", "by", "n") if key in event}


def _event_of(before: State, action: Action, after: State, player: int) -> Event:
    event: Event = {"type": action.verb, "by": ACTOR_NAMES[player]}
    origin, target, board = action.origin, action.target, before.board
    match action.verb:
        case "move":
            event |= {
                "piece": board[origin].upper(),
                "from": SQUARE_NAMES[origin],
                "to": SQUARE_NAMES[target],
            }
            if before.decision == "shift":
                event |= {"type": "shift", "owner": ACTOR_NAMES[owner_of(board[origin])]}
            elif board[target] != EMPTY:
                event["captured"] = board[target].upper()
        case "drop":
            event |= {"piece": action.piece, "to": SQUARE_NAMES[target]}
        case "traitor_step":
            event |= {"from": SQUARE_NAMES[before.traitor], "to": SQUARE_NAMES[target]}
        case "traitor_capture":
            event |= {"at": SQUARE_NAMES[target], "captured": board[target].upper()}
        case "promote":
            event |= {"piece": action.piece, "at": SQUARE_NAMES[promotion_square(board, player)]}
        case "withdraw":
            event |= {"piece": board[origin].upper(), "from": SQUARE_NAMES[origin]}
        case "buy":
            event |= {"piece": action.piece, "price": before.money[player] - after.money[player]}
        case "flip":
            event["price"] = before.traitor_value
        case "save":
            event["gain"] = after.money[player] - before.money[player]
        case "take":
            event = _take(before, after, player, action.piece)
        case "die":
            event |= {"type": "roll", "face": action.number}
        case "card":
            event |= {"type": "draw", "card": action.number}
        case "play" | "discard":
            event["card"] = action.number
        case "pass":
            event["decision"] = before.decision
    return event


def _take(before: State, after: State, player: int, piece: str) -> Event:
    count = sum(after.reserves[player]) - sum(before.reserves[player])
    return {"type": "take", "by": ACTOR_NAMES[player], "piece": piece, "count": count}


def _takeover(after: State) -> Event:
    return {"type": "takeover", "by": ACTOR_NAMES[after.traitor_owner], "value": after.traitor_value}


def _outcome(before: State, after: State, player: int) -> list[Event]:
    """What a roll or a card did at once."""
    events: list[Event] = [
        {"type": "money", "by": ACTOR_NAMES[color], "change": after.money[color] - before.money[color]}
        for color in ((WHITE, BLACK) if player == WHITE else (BLACK, WHITE))
        if after.money[color] != before.money[color]
    ]
    if (after.traitor_owner, after.traitor_value) != (before.traitor_owner, before.traitor_value):
        events.append(_takeover(after))
    if after.reserves != before.reserves:
        events.append(_take(before, after, player, "P"))
    asks_more = after.turn_number == before.turn_number and len(after.pending) >= len(before.pending)
    return events if events or asks_more else [{"type": "no_effect", "by": ACTOR_NAMES[player]}]
