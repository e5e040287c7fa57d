"""Checks that the diffs which a room sends add up to each viewer's whole view."""

import random

import pytest
from msgspec.structs import replace

from app.games.live.rooms import Room
from app.games.model.change import Change
from app.games.model.game import Now, Seat, TimeControl
from app.games.storage.saving import prepare_commit
from app.games.transitions import acting, endings, offers, seating
from app.games.transitions.chance import from_seed
from app.games.views.view import view_of
from app.rules import BLACK, WHITE, Options
from tests.support.in_process import Viewer
from tests.support.matches import merged


def next_change(game, now, rng):
    if game.status == "waiting":
        return seating.start(game, now, Seat("Owl", "b"), from_seed)
    color, luck = game.actor, rng.random()
    if game.version > 60:
        return endings.resign(game, now, color)
    if luck < 0.1 and acting.can_undo(game, color):
        return acting.undo(game, color, game.version)
    if luck < 0.15:
        return Change(replace(game, idle_warned_at=now.play_time), "idle_warning")
    if luck < 0.2 and game.draw_offer is None and game.draw_offered_in == (0, 0) and game.turn_number > 3:
        return offers.answer_draw(game, now, color, "offer")
    return acting.act(game, now, color, game.version, rng.choice(game.state.legal), None, from_seed)


@pytest.mark.parametrize("seed", range(6))
def test_each_viewer_s_diffs_add_up_to_their_view(seed):
    rng, room, control = random.Random(seed), Room("g"), TimeControl(600, 5) if seed % 2 else None
    game = seating.invitation("g", WHITE, Seat("Fox", "w"), Options(), control, f"{seed:064x}", Now(0, 0))
    room.game = game = replace(game, rated=bool(control))
    viewers = {seat: Viewer() for seat in (WHITE, BLACK, None)}
    views = {seat: room.admit(game, viewer, seat) for seat, viewer in viewers.items()}
    while game.status != "over":
        now = Now(1000 * game.seq, 1000 * game.seq)
        change = next_change(game, now, rng)
        game = prepare_commit(game, change, now)[0]
        room.advance(game, change.events)
        views = {seat: merged(view, viewers[seat].frames.pop()["patch"]) for seat, view in views.items()}
        assert views == {seat: view_of(game, seat) for seat in viewers}
