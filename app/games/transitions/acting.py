"""Plays a player's actions, and takes them back."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate

from msgspec.structs import replace

from app.games.model import clocks
from app.games.model.change import Change
from app.games.model.events import Event
from app.games.model.game import MAX_TURNS, Ending, Game, Now, Undoable
from app.games.model.refusal import Refusal, illegal
from app.rules import IllegalAction, apply
from app.rules.model.material import COLOR_NAMES

from .chance import Chance, Played, play_with_chance
from .endings import end, finish

MAX_UNDOS_IN_TURN = 20
MAX_ACTIONS_AT_ONCE = 16


def act_in_order(
    game: Game,
    now: Now,
    color: int,
    version: int,
    actions: Sequence[str],
    think_ms: int | None,
    chance: Chance,
) -> Change:
    """Makes all the actions in one commit. A refusal names the `index` of the one at fault."""
    earlier: list[Change] = []
    for index, action in enumerate(actions):
        try:
            change = act(game, now, color, version + index, action, think_ms, chance)
        except Refusal as refusal:
            if refusal.code == "illegal_action":
                refusal.details["index"] = index
            raise
        if change.kind == "timeout" or index == len(actions) - 1:
            break
        # The request is refused whatever chance has answered, so that the refusal reveals no roll or card.
        if len(change.actions) > 1 or change.game.actor != color:
            message = f"{action} must come last: chance, the opponent or the game's end follows it"
            raise Refusal("illegal_action", message, reason="not_last", params={}, index=index)
        earlier.append(change)
        game = change.outcome
    return change._replace(earlier=earlier) if earlier else change


def act(
    game: Game, now: Now, color: int, version: int, action: str, think_ms: int | None, chance: Chance
) -> Change:
    require_decision(game, color, version)
    try:
        played = play_with_chance(game, action, chance)
    except IllegalAction as error:
        raise illegal(error) from None
    before, after = game.state, played.state
    clock, charged = game.clock, None
    if clock:
        clock, charged = clocks.charge(clock, now.play_time, think_ms)
        if clock.remaining[color] < 0:
            return end(game, now, "timeout", color, Ending("timeout", 1 - color))
        if after.turn_number >= game.first_timed_turn:
            clock = clocks.hand_over(clock, before, after, now.play_time)
    turn_ended = after.turn_number != before.turn_number
    acted = replace(
        game,
        version=version + 1,
        state=after,
        chance_count=played.chance_count,
        clock=clock,
        idle_warned_at=None,
        rolls=_count_rolls(game.rolls, played.actions),
        undoable=_undoable_after(game, played),
        undos_in_turn=0 if turn_ended else game.undos_in_turn,
        draw_offer=None if turn_ended and game.draw_offer != before.turn else game.draw_offer,
    )
    if game.fixture and game.fixture.due and (turn_ended or after.actor != color):
        acted = clocks.with_new_deadline(acted, now.play_time)
    change = Change(acted, "action", color, played.events, played.actions, charged)
    if after.winner is not None:
        return finish(change, now, Ending("king_captured", after.winner))
    if after.turn_number > MAX_TURNS:
        # The last event is dropped, because it would announce another turn.
        return finish(change._replace(events=played.events[:-1]), now, Ending("turn_limit"))
    if game.draw_offer is not None and acted.draw_offer is None:
        lapsed: Event = {"type": "draw_lapsed", "by": COLOR_NAMES[game.draw_offer]}
        return change._replace(events=[*played.events, lapsed])
    return change


def can_undo(game: Game, color: int | None) -> bool:
    return game.undoable is not None and game.actor == color and game.undos_in_turn < MAX_UNDOS_IN_TURN


def steps_back_to_the_move(game: Game) -> int:
    """Returns how many actions the actor can take back on the way to their latest `move` decision."""
    assert game.undoable
    actions = [action for action, _ in game.undoable.actions]
    states = list(accumulate(actions[:-1], apply, initial=game.undoable.checkpoint))
    latest = max((index for index, state in enumerate(states) if state.decision == "move"), default=0)
    return min(len(actions) - latest, MAX_UNDOS_IN_TURN - game.undos_in_turn)


def undo_several(game: Game, now: Now, color: int, version: int, count: int) -> Change:
    """Takes back `count` actions in one commit, or refuses them all."""
    changes = [undo(game, color, version)]
    for done in range(1, count):
        changes.append(undo(changes[-1].outcome, color, version + done))
    return changes[-1]._replace(earlier=changes[:-1])


def undo(game: Game, color: int, version: int) -> Change:
    """Takes back the last action. The clock runs on."""
    _require_current(game, version)
    if game.undoable is None or not can_undo(game, color):
        raise Refusal(
            "cannot_undo",
            f"only own actions of this turn that showed nothing new, {MAX_UNDOS_IN_TURN} at most",
        )
    *kept, (action, first_event) = game.undoable.actions
    state = reduce(apply, (earlier for earlier, _ in kept), game.undoable.checkpoint)
    undone = replace(
        game,
        version=version + 1,
        state=state,
        undoable=Undoable(game.undoable.checkpoint, tuple(kept)) if kept else None,
        undos_in_turn=game.undos_in_turn + 1,
        idle_warned_at=None,
    )
    event: Event = {"type": "undo", "by": COLOR_NAMES[color], "action": action, "first": first_event}
    return Change(undone, "undo", color, [event])


def require_decision(game: Game, color: int, version: int) -> None:
    _require_current(game, version)
    if game.state.actor != color:
        raise Refusal("not_your_turn", "the decision is the opponent's")


def _require_current(game: Game, version: int) -> None:
    game.require_playing()
    if version != game.version:
        raise Refusal("stale_version", f"the game is at version {game.version}, not {version}")


def _undoable_after(game: Game, played: Played) -> Undoable | None:
    before, after, action = game.state, played.state, played.actions[0]
    showed_something = len(played.actions) > 1 or action.startswith(("play:", "discard:"))
    if showed_something or after.turn_number != before.turn_number:
        return None
    if not before.actor == after.actor == before.turn:
        return None
    earlier = game.undoable or Undoable(before, ())
    return Undoable(earlier.checkpoint, (*earlier.actions, (action, game.event_count + 1)))


def _count_rolls(rolls: tuple[int, ...], actions: list[str]) -> tuple[int, ...]:
    if len(actions) == 1:
        return rolls
    return tuple(count + actions.count(f"die:{face}") for face, count in enumerate(rolls, 1))
