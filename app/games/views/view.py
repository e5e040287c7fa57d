"""What a viewer sees of a game: the public view, plus what is theirs alone.

Views share their parts with each other, so none may be changed once it is made.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, cast

from app.games.model.events import Event
from app.games.model.game import MAX_TURNS, Clock, Fixture, Game, Seat
from app.games.transitions.acting import can_undo, steps_back_to_the_move
from app.games.transitions.endings import AWAY_LIMIT_MS, can_abort, idle_claim_time, opening_due, result_json
from app.games.transitions.idleness import END_AFTER_MS
from app.games.transitions.offers import half_points
from app.rules import BLACK, CHANCE, WHITE, Options, State, commitment_of, options_to_json
from app.rules.dead_draw import is_dead_draw
from app.rules.engine.moves import promotion_square
from app.rules.events import seen_by
from app.rules.hints import hints_for
from app.rules.house_rules import options_text
from app.rules.model.geometry import SQUARE_NAMES
from app.rules.model.material import COLOR_NAMES, MAX_HAND, MAX_MONEY
from app.rules.model.options import EDITIONS, FIRST_OPTIONS
from app.rules.threats import threats_of

from .patches import overlaid
from .position import position_view
from .wire import (
    ClockView,
    Effect,
    FairnessView,
    FixtureView,
    Pairing,
    Patch,
    Players,
    PlayerView,
    RulesView,
    StartPosition,
    StateView,
    Summary,
    View,
)

_remembered = lru_cache(maxsize=256)


@_remembered
def _options(options: Options) -> dict[str, Any]:
    return {name: getattr(options, name) for name in FIRST_OPTIONS} | options_to_json(options)


@_remembered
def _rules(options: Options) -> RulesView:
    edition = EDITIONS[options.edition]
    return {
        "edition": options.edition,
        "options_text": options_text(options),
        "pieces": edition.pieces_per_color,
        "prices": options.prices._asdict(),
        "saving": options.saving,
        "max_money": MAX_MONEY,
        "max_hand": MAX_HAND,
        "deck": {str(card): edition.copies_per_card for card in edition.cards},
    }


def view_of(game: Game, seat: int | None) -> View:
    """For a seat, or with None for a spectator."""
    return view_from(game, seat, course_view(game), choices_view(game, seat))


def view_from(game: Game, seat: int | None, course: Patch, choices: Patch) -> View:
    view = overlaid(cast(View, position_view(shown_state(game)) | course), setting_view(game))
    return view if seat is None else overlaid(view, hand_view(game.state, seat) | choices)


def hand_view(state: State, seat: int) -> Patch:
    name = COLOR_NAMES[seat]
    return {"you": name, "position": {name: {"hand": list(state.hands[seat])}}}


def choices_view(game: Game, seat: int | None) -> Patch:
    """Empty unless the seat must decide."""
    if seat is None or game.actor != seat:
        return {}
    choices = _choices(game.state)
    if can_undo(game, seat):
        choices["hints"]["undo"] = True
        if "last_king_open" in choices["hints"]:
            choices["hints"]["steps_to_move"] = steps_back_to_the_move(game)
    return choices


def _choices(state: State) -> Patch:
    return {"legal": list(state.legal), "hints": hints_for(state)}


def state_view(state: State, seat: int | None, *, open_hands: bool = False) -> StateView:
    """The part of a view that follows from the rules' state alone."""
    running = state.actor in (WHITE, BLACK)
    public = cast(StateView, {**position_view(state), **_situation(state, running=running)})
    public["options"], public["rules"] = _options(state.options), _rules(state.options)
    if open_hands:
        public = overlaid(public, _open_hands(state))
    if seat is None:
        return public
    return overlaid(public, hand_view(state, seat) | (_choices(state) if state.actor == seat else {}))


def events_for(game: Game, events: Iterable[Event], seat: int | None) -> list[Event]:
    return list(events) if game.status == "over" else [seen_by(event, seat) for event in events]


def players_of(game: Game) -> Players:
    return {COLOR_NAMES[color]: _player(seat) for color, seat in enumerate(game.seats) if seat}


def _player(seat: Seat) -> PlayerView:
    view: PlayerView = {"name": seat.name}
    if seat.computer:
        view["computer"] = seat.computer
    if seat.player:
        view["id"] = seat.player
    if seat.bot:
        view["bot"] = True
    if seat.reserved:
        view["reserved"] = True
    return view


def _pairing(game: Game) -> Pairing:
    flags = {"public": game.public, "rated": game.rated, "voided": game.voided, "declined": game.declined}
    pairing = cast(Pairing, {name: True for name, holds in flags.items() if holds})
    return {**pairing, "opponent": _player(game.invited)} if game.invited else pairing


def fairness_of(game: Game) -> FairnessView:
    fairness: FairnessView = {"commitment": commitment_of(game.seed)}
    if game.started_at is not None:
        fairness["entropy"] = dict(zip(COLOR_NAMES, game.entropy, strict=True))
    if game.status == "over":
        fairness["seed"] = game.seed
    return fairness


def summary_of(game: Game) -> Summary:
    summary: Summary = {
        "id": game.id,
        "status": game.status,
        "players": players_of(game),
        "turn_number": game.turn_number,
        "updated_at": game.updated_at,
    }
    cast(Pairing, summary).update(_pairing(game))
    if game.clock:
        summary["time_control"] = game.clock.control.as_json()
    if game.actor is not None:
        summary["actor"] = COLOR_NAMES[game.actor]
    if game.result:
        summary["result"] = result_json(game.result)
    if game.rematch and game.rematch.game_id:
        summary["rematch_id"] = game.rematch.game_id
    if game.fixture:
        summary["fixture"] = _fixture(game, game.fixture)
    if game.hints_used:
        summary["hints_used"] = game.hints_used
    if game.damaged:
        summary["damaged"] = True
    return summary


def _fixture(game: Game, fixture: Fixture) -> FixtureView:
    view: FixtureView = {"link": fixture.link}
    return {**view, "forfeit_at": fixture.due} if fixture.due and not game.result else view


def clock_of(clock: Clock) -> ClockView:
    view: ClockView = {"white": clock.remaining[WHITE], "black": clock.remaining[BLACK]}
    if clock.running is not None:
        if not clock.control.days:
            view["claim_after"] = AWAY_LIMIT_MS
        view.update({"running": COLOR_NAMES[clock.running], "since": clock.since})
    return view


def course_view(game: Game) -> Patch:
    """What any action may change of the public view, besides the position."""
    status = game.status
    view = cast(View, _situation(shown_state(game), running=status == "playing"))
    view["version"] = game.version
    if game.clock:
        view["clock"] = clock_of(game.clock)
    if can_abort(game):
        view["can_abort"] = True
    if status == "playing" and is_dead_draw(game.state):
        view["dead_draw"] = True
    if game.rated and (due := opening_due(game)) is not None:
        view["opening_due"] = due
    if game.idle_warned_at is not None:
        view["idle"] = {"ends_at": game.idle_warned_at + END_AFTER_MS}
        if (claim_at := idle_claim_time(game)) is not None:
            view["idle"]["claim_at"] = claim_at
    return cast(Patch, view)


# What an ordinary action changes. Every other field of a game, a new one too, may show in its setting.
_COURSE_FIELDS = {
    *("seq", "version", "event_count", "updated_at", "chance_count", "state", "clock"),
    *("undoable", "undos_in_turn", "rolls"),
}
setting_of: Callable[[Game], object] = attrgetter(
    "state.options", *(name for name in Game.__struct_fields__ if name not in _COURSE_FIELDS)
)


def setting_view(game: Game) -> Patch:
    """The rest of the public view. It stays the same while `setting_of(game)` does."""
    white, black = half_points(game)
    view = cast(View, {"id": game.id, "status": game.status, "created_at": game.created_at})
    view["options"], view["rules"] = _options(game.state.options), _rules(game.state.options)
    view["players"], view["fairness"] = players_of(game), fairness_of(game)
    view["score"] = {"white": white / 2, "black": black / 2}
    if game.start:
        view["start"] = cast(StartPosition, game.start_position)
    if game.clock:
        view["time_control"] = game.clock.control.as_json()
    if game.public or game.rated or game.invited:
        cast(Pairing, view).update(_pairing(game))
    if game.draw_offer is not None:
        view["draw_offer"] = COLOR_NAMES[game.draw_offer]
    if game.result:
        view["result"] = result_json(game.result)
    if game.is_closed:
        view["closed"] = True
    if (rematch := game.rematch) and (rematch.game_id or not game.is_closed):
        view["rematch"] = {"commitment": commitment_of(rematch.seed)}
        if rematch.offered_by is not None:
            view["rematch"]["offered_by"] = COLOR_NAMES[rematch.offered_by]
        if rematch.game_id:
            view["rematch"]["id"] = rematch.game_id
    if game.previous:
        view["previous"] = game.previous
    if game.fixture:
        view["fixture"] = _fixture(game, game.fixture)
    if game.computer_waits and game.status == "playing":
        view["computer_waits"] = game.computer_waits
    if game.revealed:
        view["revealed"] = True
    if game.status == "playing" and game.allows_hints:
        view["hints_allowed"] = True
    if game.hints_used:
        view["hints_used"] = game.hints_used
    return cast(Patch, view) | (_open_hands(game.state) if game.status == "over" else {})


def shown_state(game: Game) -> State:
    """The turn after the last one never begins."""
    state = game.state
    return (
        state
        if state.turn_number <= MAX_TURNS
        else state._replace(turn_number=MAX_TURNS, turn=1 - state.turn)
    )


def _open_hands(state: State) -> Patch:
    return {"position": {name: {"hand": list(state.hands[color])} for color, name in enumerate(COLOR_NAMES)}}


def _situation(state: State, *, running: bool) -> StateView:
    """What is to be decided, and what threatens."""
    view = cast(StateView, {"turn_number": state.turn_number, "threats": threats_of(state, running=running)})
    if running and state.actor != CHANCE:
        task = state.pending[-1]
        view["actor"], view["decision"], view["step"] = (
            COLOR_NAMES[task.player],
            task.decision,
            state.step or "",
        )
        if task.card or task.die:
            parts = {"card": task.card, "die": task.die, "left": task.left}
            view["effect"] = cast(Effect, {name: value for name, value in parts.items() if value})
        if task.decision == "promote":
            view["promotion"] = SQUARE_NAMES[promotion_square(state.board)]
    return view
