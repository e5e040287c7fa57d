"""Handles offers of a draw or a rematch. They leave the version alone, so they make no action stale."""

from typing import Literal

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.events import Event, OfferKind
from app.games.model.game import Ending, Game, Now, Rematch
from app.games.model.refusal import Refusal
from app.rules import BLACK, WHITE
from app.rules.model.material import COLOR_NAMES, with_entry

from .chance import Chance, from_seed, new_seed
from .endings import abort, end
from .seating import decline, derive_id, invitation, start

Answer = Literal["offer", "accept", "decline"]
MAX_REMATCH_OFFERS = 20


def _announce(game: Game, kind: OfferKind, color: int) -> Change:
    return Change(game, kind, color, [{"type": kind, "by": COLOR_NAMES[color]}])


def answer_draw(game: Game, now: Now, color: int, answer: Answer) -> Change | None:
    """Answers or makes a draw offer. Two offers agree a draw, and declining one's own withdraws it."""
    agreed = Ending("agreement")
    if game.result == agreed and answer != "decline":
        return None
    game.require_playing()
    if answer == "decline":
        declined = replace(game, draw_offer=None)
        return None if game.draw_offer is None else _announce(declined, "draw_declined", color)
    if game.draw_offer == 1 - color:
        return end(game, now, "draw_accepted", color, agreed)
    if answer == "accept":
        raise Refusal("no_offer", "the opponent is not offering a draw")
    if game.draw_offer == color:
        return None
    if game.draw_offered_in[color] == game.state.turn_number:
        raise Refusal("cannot_offer", "a draw can be offered once a turn")
    offered_in = with_entry(game.draw_offered_in, color, game.state.turn_number)
    return _announce(replace(game, draw_offer=color, draw_offered_in=offered_in), "draw_offer", color)


def answer_rematch(
    game: Game, now: Now, color: int, answer: Answer, entropy: str, chance: Chance, by_link: bool = False
) -> Change | None:
    rematch = game.rematch
    if game.fixture:
        raise Refusal("cannot_offer", "a game that was arranged for its players has no rematch")
    if rematch is None:
        if game.started_at is None:
            raise Refusal("not_started", "the game has not started")
        raise Refusal("game_running", "the game is not over")
    if rematch.game_id:
        return None
    if answer == "decline":
        declined = replace(game, rematch=replace(rematch, offered_by=None, entropy=""))
        return None if rematch.offered_by is None else _announce(declined, "rematch_declined", color)
    if game.is_closed:
        raise Refusal("cannot_offer", "this game takes no rematch any more")
    if rematch.offered_by == 1 - color:
        agreed = replace(rematch, by_link=rematch.by_link or by_link)
        entropies = with_entry((rematch.entropy, rematch.entropy), color, entropy)
        return _begin_rematch(game, agreed, now, entropies, chance, color)
    if answer == "accept":
        raise Refusal("no_offer", "the opponent is not offering a rematch")
    if rematch.offered_by == color:
        return None
    if rematch.offers[color] >= MAX_REMATCH_OFFERS:
        raise Refusal("cannot_offer", f"a rematch can be offered {MAX_REMATCH_OFFERS} times")
    offers = with_entry(rematch.offers, color, rematch.offers[color] + 1)
    offered = replace(rematch, offered_by=color, entropy=entropy, offers=offers, by_link=by_link)
    return _announce(replace(game, rematch=offered), "rematch_offer", color)


def call_off(game: Game, now: Now, color: int) -> Change | None:
    """Withdraws or declines, on this colour's behalf, the invitation or the rematch offer that stands."""
    if game.rematch:
        return answer_rematch(game, now, color, "decline", "", from_seed)
    if game.status != "waiting":
        return None
    if color == game.creator:
        return abort(game, now, color, only_waiting=True)
    return decline(game, now, game.player_ids[color])


def forget_rematch(game: Game, now: Now, rematch_id: str) -> Change | None:
    """Unlinks a deleted rematch, so that another can be offered. The old seed may be known, so it goes."""
    if game.rematch is None or game.rematch.game_id != rematch_id:
        return None
    reopened = replace(game, rematch=Rematch(new_seed()))
    return Change(reopened, "rematch_deleted", None, [{"type": "rematch_deleted"}])


def half_points(game: Game) -> tuple[int, int]:
    """Returns the running score, including this game once it is over."""
    white, black = game.earlier_score
    if game.result is None or game.has_no_outcome:
        return white, black
    won = {WHITE: 2, None: 1, BLACK: 0}[game.result.winner]
    return white + won, black + 2 - won


def _begin_rematch(
    game: Game, rematch: Rematch, now: Now, entropy: tuple[str, str], chance: Chance, accepted_by: int
) -> Change:
    # The colours are swapped. Whoever made the offer counts as the new game's creator.
    offered_by = 1 - accepted_by
    seats = [replace(seat, entropy=entropy[color]) for color, seat in enumerate(game.seats) if seat]
    control = game.clock.control if game.clock else None
    game_id, options, seed = derive_id(rematch.seed), game.state.options, rematch.seed
    waiting = invitation(game_id, 1 - offered_by, seats[offered_by], options, control, seed, now, game.start)
    white_points, black_points = half_points(game)
    # A seat may have lost its player since, and a stored game may have a clock that is too short.
    can_be_rated = all(seat.player or seat.computer for seat in seats) and control and control.can_be_rated
    waiting = replace(
        waiting,
        previous=game.id,
        earlier_score=(black_points, white_points),
        # Whoever has borrowed a seat cannot stake its player's rating on a game that they cannot play.
        rated=game.rated and bool(can_be_rated) and not rematch.by_link,
    )
    linked = replace(game, rematch=replace(rematch, offered_by=None, entropy="", game_id=waiting.id))
    events: list[Event] = [{"type": "rematch", "id": waiting.id}]
    started = start(waiting, now, seats[accepted_by], chance)
    return Change(linked, "rematch", accepted_by, events, spawn=started)
