"""Builds what a viewer sees of a game: the public view, plus what is theirs alone.

Views share their parts with each other, so none may be changed once it is made.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from app.games.model.events import Event
from app.games.model.game import MAX_TURNS, Clock, Fixture, Game, Rematch, Seat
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
from app.rules.model.material import COLOR_NAMES, DROP_RANKS, MAX_HAND, MAX_MONEY
from app.rules.model.options import EDITIONS, FIRST_OPTIONS
from app.rules.positions.json_form import board_by_square, traitor_of
from app.rules.threats import threats_of

from .position import HIDDEN, Hands, holdings_view, position_view, supply_view
from .wire import (
    ClockView,
    Effect,
    FairnessView,
    FixtureView,
    Hints,
    Pairing,
    Players,
    PlayerView,
    RematchView,
    RulesView,
    StartPosition,
    StateView,
    Summary,
    View,
)

# Every action's view names the commitment, so it is worth remembering.
_commitment_of = lru_cache(maxsize=4096)(commitment_of)


@lru_cache(maxsize=256)
def _options(options: Options) -> dict[str, Any]:
    return {name: getattr(options, name) for name in FIRST_OPTIONS} | options_to_json(options)


@lru_cache(maxsize=256)
def _rules(options: Options) -> RulesView:
    edition = EDITIONS[options.edition]
    return {
        "edition": options.edition,
        "options_text": options_text(options),
        "pieces": edition.pieces_per_color,
        "prices": options.prices._asdict(),
        "drop_ranks": {kind: list(ranks) for kind, ranks in DROP_RANKS.items()},
        "saving": options.saving,
        "max_money": MAX_MONEY,
        "max_hand": MAX_HAND,
        "deck": {str(card): edition.copies_per_card for card in edition.cards},
    }


def view_of(game: Game, seat: int | None) -> View:
    """Returns what the seat may see of the game. The seat None is a spectator's."""
    return with_own_parts(public_view(game), game, seat)


def public_view(game: Game) -> View:
    """Returns what everyone may see of the game. Both hands are public once the game is over."""
    state, is_playing = game.state, game.status == "playing"
    if state.turn_number > MAX_TURNS:
        # The turn after the last one never begins, so the view stays at the last one.
        state = state._replace(turn_number=MAX_TURNS, turn=1 - state.turn)
    white, black = half_points(game)
    view = cast(
        View, _public_state(state, running=is_playing, hands=state.hands if game.status == "over" else HIDDEN)
    )
    cast(Pairing, view).update(_pairing(game))
    view |= {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "created_at": game.created_at,
        "players": players_of(game),
        "fairness": fairness_of(game),
        "score": {"white": white / 2, "black": black / 2},
    }
    if game.start:
        view["start"] = cast(StartPosition, game.start_position)
    if game.clock:
        view["time_control"], view["clock"] = game.clock.control.as_json(), clock_of(game.clock)
    if can_abort(game):
        view["can_abort"] = True
    if is_playing and is_dead_draw(game.state):
        view["dead_draw"] = True
    if game.rated and (due := opening_due(game)) is not None:
        view["opening_due"] = due
    if game.idle_warned_at is not None:
        view["idle"] = {"ends_at": game.idle_warned_at + END_AFTER_MS}
        if (claim_at := idle_claim_time(game)) is not None:
            view["idle"]["claim_at"] = claim_at
    if game.draw_offer is not None:
        view["draw_offer"] = COLOR_NAMES[game.draw_offer]
    if game.result:
        view["result"] = result_json(game.result)
    if game.is_closed:
        view["closed"] = True
    if game.rematch and (game.rematch.game_id or not game.is_closed):
        view["rematch"] = _rematch(game.rematch)
    if game.previous:
        view["previous"] = game.previous
    if game.fixture:
        view["fixture"] = _fixture(game, game.fixture)
    if is_playing and game.computer_waits:
        view["computer_waits"] = game.computer_waits
    if game.revealed:
        view["revealed"] = True
    if is_playing and game.allows_hints:
        view["hints_allowed"] = True
    if game.hints_used:
        view["hints_used"] = game.hints_used
    return view


def with_own_parts(public: View, game: Game, seat: int | None) -> View:
    """Returns the public view together with the seat's hand and choices. A spectator has neither."""
    if seat is None:
        return public
    view = public.copy()
    _add_own_parts(view, game.state, seat, must_decide=game.actor == seat)
    if game.actor == seat and can_undo(game, seat):
        view["hints"]["undo"] = True
        if "last_king_open" in view["hints"]:
            view["hints"]["steps_to_move"] = steps_back_to_the_move(game)
    return view


def state_view(state: State, seat: int | None, hands: Hands = HIDDEN) -> StateView:
    """Returns the part of the seat's view that follows from the rules' state alone."""
    view = _public_state(state, running=state.actor in (WHITE, BLACK), hands=hands)
    if seat is not None:
        _add_own_parts(view, state, seat, must_decide=state.actor == seat)
    return view


def _public_state(state: State, *, running: bool, hands: Hands) -> StateView:
    view: StateView = {
        "options": _options(state.options),
        "rules": _rules(state.options),
        "position": position_view(state, hands),
        "turn_number": state.turn_number,
        "threats": threats_of(state, running=running),
    }
    if not state.options.unlimited_supply:
        view["supply"] = supply_view(state)
    if running and state.actor != CHANCE:
        task = state.pending[-1]
        view["actor"], view["decision"] = COLOR_NAMES[task.player], task.decision
        view["step"] = state.step or ""
        if task.card or task.die:
            parts = {"card": task.card, "die": task.die, "left": task.left}
            view["effect"] = cast(Effect, {name: value for name, value in parts.items() if value})
        if task.decision == "promote":
            view["promotion"] = SQUARE_NAMES[promotion_square(state.board)]
    return view


def _add_own_parts(view: StateView, state: State, seat: int, *, must_decide: bool) -> None:
    name = view["you"] = COLOR_NAMES[seat]
    position = view["position"] = view["position"].copy()
    position[name] = holdings_view(state, seat, state.hands[seat])
    if must_decide:
        view["legal"], view["hints"] = list(state.legal), cast(Hints, hints_for(state))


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
    fairness: FairnessView = {"commitment": _commitment_of(game.seed)}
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
    elif game.status == "playing":
        summary["board"], summary["traitor"] = board_by_square(game.state.board), traitor_of(game.state)
    return summary


def _rematch(rematch: Rematch) -> RematchView:
    view: RematchView = {"commitment": _commitment_of(rematch.seed)}
    if rematch.offered_by is not None:
        view["offered_by"] = COLOR_NAMES[rematch.offered_by]
    if rematch.game_id:
        view["id"] = rematch.game_id
    return view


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
