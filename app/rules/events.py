"""Describes what an action did, as events for a log or an animation."""

from collections.abc import Mapping
from typing import TypeVar, cast

from .engine.moves import promotion_square
from .model.events import MoveEvent, PromoteEvent, RulesEvent
from .model.geometry import SQUARE_NAMES
from .model.material import BLACK, COLOR_NAMES, EMPTY, WHITE, owner_of
from .model.notation import ACTIONS, Action
from .model.state import State

AnyEvent = TypeVar("AnyEvent", bound=Mapping[str, object])


def describe(before: State, action: str, after: State) -> list[RulesEvent]:
    """Returns the events that an action caused, where `after` is `apply(before, action)`.

    A `draw` event names the card, which only its player may see.
    """
    player = before.pending[-1].player
    parts = ACTIONS[action]
    # The actions `roll` and `draw` have no event. Chance's answer to them has one.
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
        events.append(turn_event(after))
    return events


def turn_event(state: State) -> RulesEvent:
    return {"type": "turn", "by": COLOR_NAMES[state.turn], "number": state.turn_number}


def seen_by(event: AnyEvent, seat: int | None) -> AnyEvent:
    """Hides a drawn card from everyone but the player who drew it. A `seat` of None is a spectator."""
    if event["type"] != "draw" or (seat is not None and event["by"] == COLOR_NAMES[seat]):
        return event
    return cast(AnyEvent, {key: event[key] for key in ("type", "by", "n") if key in event})


def _event_of(before: State, action: Action, after: State, player: int) -> RulesEvent:
    by, board = COLOR_NAMES[player], before.board
    origin, target = SQUARE_NAMES[action.origin], SQUARE_NAMES[action.target]
    piece, victim = board[action.origin].upper(), board[action.target].upper()
    gain = after.money[player] - before.money[player]
    event: RulesEvent
    match action.verb:
        case "move" if before.decision == "shift":
            owner = COLOR_NAMES[owner_of(board[action.origin])]
            event = {"type": "shift", "by": by, "piece": piece, "from": origin, "to": target, "owner": owner}
        case "move":
            move: MoveEvent = {"type": "move", "by": by, "piece": piece, "from": origin, "to": target}
            if victim != EMPTY:
                move["captured"] = victim
            event = move
        case "drop":
            event = {"type": "drop", "by": by, "piece": action.piece, "to": target}
        case "traitor_step":
            event = {"type": "traitor_step", "by": by, "from": SQUARE_NAMES[before.traitor], "to": target}
        case "traitor_capture":
            event = {"type": "traitor_capture", "by": by, "at": target, "captured": victim}
        case "promote":
            event = _promotion(board, player, action.piece)
        case "withdraw":
            event = {"type": "withdraw", "by": by, "piece": piece, "from": origin}
        case "buy":
            event = {"type": "buy", "by": by, "piece": action.piece, "price": -gain}
        case "flip":
            event = {"type": "flip", "by": by, "price": before.traitor_value}
        case "save":
            event = {"type": "save", "by": by, "gain": gain}
        case "take":
            event = _take(before, after, player, action.piece)
        case "die":
            event = {"type": "roll", "by": by, "face": action.number}
        case "card":
            event = {"type": "draw", "by": by, "card": action.number}
        case "play":
            event = {"type": "play", "by": by, "card": action.number}
        case "discard":
            event = {"type": "discard", "by": by, "card": action.number}
        case _:
            event = {"type": "pass", "by": by, "decision": before.pending[-1].decision}
    return event


def _promotion(board: str, player: int, piece: str) -> RulesEvent:
    square = promotion_square(board)
    event: PromoteEvent = {
        "type": "promote",
        "by": COLOR_NAMES[player],
        "piece": piece,
        "at": SQUARE_NAMES[square],
    }
    if (owner := owner_of(board[square])) != player:
        event["owner"] = COLOR_NAMES[owner]
    return event


def _take(before: State, after: State, player: int, piece: str) -> RulesEvent:
    count = sum(after.reserves[player]) - sum(before.reserves[player])
    return {"type": "take", "by": COLOR_NAMES[player], "piece": piece, "count": count}


def _takeover(after: State) -> RulesEvent:
    return {"type": "takeover", "by": COLOR_NAMES[after.traitor_owner], "value": after.traitor_value}


def _outcome(before: State, after: State, player: int) -> list[RulesEvent]:
    """Returns the events for the immediate effects of a roll or a played card."""
    events: list[RulesEvent] = [
        {"type": "money", "by": COLOR_NAMES[color], "change": after.money[color] - before.money[color]}
        for color in ((WHITE, BLACK) if player == WHITE else (BLACK, WHITE))
        if after.money[color] != before.money[color]
    ]
    if (after.traitor_owner, after.traitor_value) != (before.traitor_owner, before.traitor_value):
        events.append(_takeover(after))
    if after.reserves != before.reserves:
        events.append(_take(before, after, player, "P"))
    asks_more = after.turn_number == before.turn_number and len(after.pending) >= len(before.pending)
    return events if events or asks_more else [{"type": "no_effect", "by": COLOR_NAMES[player]}]
