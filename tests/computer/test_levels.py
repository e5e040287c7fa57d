"""Tests what the levels must never miss, what levels 3 and 4 know, and that no level can cheat."""

from random import Random

import pytest

from app.computer import choose
from app.computer.compiled.engine import Engine
from app.computer.judge import chance_at_a_glance
from app.computer.levels import NODES, STYLES
from app.rules import BLACK, CHANCE, WHITE, apply, imagine, new_game, observe
from app.rules.engine.moves import is_last_king, threatened_kings
from tests.support.diagrams import after, state_of
from tests.support.sample_games import sample_states


def choice(state, level=3, seed=0, **limits):
    return choose(observe(state, state.actor), level, Random(seed), **limits)


def whole_turn(state, level=3, **limits):
    """Plays until the turn ends or chance acts. Returns the actions and the state after them."""
    actions, turn = [], state.turn_number
    while state.actor not in (None, CHANCE) and state.turn_number == turn:
        actions.append(choice(state, level, **limits))
        state = apply(state, actions[-1])
    return actions, state


def is_exposed(state, color):
    return any(
        state.board[square] == "Kk"[color] and is_last_king(state.board, square)
        for square in threatened_kings(state)
    )


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_answers_every_kind_of_decision_legally(level):
    by_decision = {}
    promoting = after(state_of({"e1": "K", "e8": "k", "a7": "P"}), "a7a8")
    for state in (*sample_states(), promoting):
        by_decision.setdefault(state.decision, []).append(state)
    assert len(by_decision) == 13
    for states in by_decision.values():
        for state in Random(level).choices(states, k=6):
            assert choice(state, level, nodes=600) in state.legal


@pytest.mark.parametrize(
    ("level", "nodes"),
    [(2, 0), (3, 0), (3, 300), (4, 2000), pytest.param(3, NODES, marks=pytest.mark.complete)],
)
def test_takes_a_last_king_and_saves_its_own(level, nodes):
    wins = rescues = 0
    states = [state for state in sample_states() if state.decision == "move" and threatened_kings(state)]
    for state in states[:: 12 if nodes == NODES else 2]:
        color = state.turn
        if is_exposed(state, 1 - color):
            assert apply(state, choice(state, level, nodes=nodes)).winner == color
            wins += 1
        elif any(not is_exposed(apply(state, action), color) for action in state.legal):
            # Level 4 may leave the rescue to a flip or a card.
            end = whole_turn(state, 4, nodes=nodes)[1] if level == 4 else None
            assert not is_exposed(end or apply(state, choice(state, level, nodes=nodes)), color)
            rescues += 1
    assert wins > 5 and rescues > 5


@pytest.mark.parametrize("level", [2, 3, 4])
def test_never_exposes_its_king_later_in_the_turn(level):
    states = [state for state in sample_states() if state.step == "gamble" and state.actor == state.turn]
    for state in states[::25]:
        if not is_exposed(state, state.turn):
            assert not is_exposed(apply(state, choice(state, level, nodes=300)), state.turn)


@pytest.mark.parametrize("level", [3, 4])
def test_takes_what_hangs(level):
    assert choice(state_of({"g1": "K", "a1": "R", "g8": "k", "a6": "q"}), level) == "a1a6"


@pytest.mark.parametrize("level", [2, 3, 4])
def test_drops_to_block(level):
    board = {"h1": "K", "g2": "P", "h2": "P", "a1": "r", "e8": "k"}
    assert choice(state_of(board, white={"reserve": "N"}), level) in {f"N@{file}1" for file in "bcdefg"}


@pytest.mark.parametrize("level", [2, 3, 4])
def test_buys_the_traitor_that_traps_its_king(level):
    board = {"a1": "K", "e8": "k"}
    actions, _ = whole_turn(state_of(board, white={"money": 9}, traitor=("a1", "black", 8)), level)
    assert "flip" in actions


@pytest.mark.parametrize("level", [3, 4])
def test_traps_a_cornered_king_with_the_traitor(level):
    assert choice(state_of({"e1": "K", "h8": "k"}, traitor=("f7", "white", 9)), level) == "Tg7"


@pytest.mark.parametrize("level", [3, 4])
def test_drops_a_second_king_as_insurance(level):
    board = {"h1": "K", "g2": "P", "h2": "P", "f2": "n", "e8": "k"}
    assert choice(state_of(board | {"g1": "N"}, white={"reserve": "K"}), level).startswith("K@")


def test_level_4_promotes_to_a_second_king_when_the_first_is_lost():
    board = {"h1": "K", "g2": "P", "h2": "P", "a1": "r", "h6": "k", "c7": "P"}
    actions, _ = whole_turn(state_of(board), 4)
    assert actions[:2] == ["c7c8", "promote:K"]


def test_level_4_wins_by_card_8_when_the_only_piece_to_withdraw_is_pinned():
    board = {"a1": "K", "a4": "R", "a5": "R", "a6": "R", "d5": "p", "h5": "k"}
    assert choice(after(state_of(board, white={"hand": [8]}), "pass pass"), 4) == "play:8"


@pytest.mark.parametrize("level", [3, 4])
def test_does_not_play_card_8_into_a_discovered_attack(level):
    board = {"e1": "K", "e5": "n", "e8": "r", "a8": "k"}
    assert choice(after(state_of(board, white={"hand": [8]}), "pass pass"), level) != "play:8"


@pytest.mark.parametrize("level", [3, 4])
def test_card_10_shifts_a_rook_for_a_mate(level):
    board = {"a1": "K", "a7": "R", "b7": "R", "h8": "k", "b3": "r"}
    actions, state = whole_turn(after(state_of(board, white={"hand": [10]}), "pass pass"), level)
    assert actions[0] == "play:10"
    assert is_exposed(state, BLACK)


@pytest.mark.parametrize("level", [3, 4])
def test_escapes_a_mate_with_a_second_move(level):
    board = {"h1": "K", "a1": "r", "b2": "r", "e8": "k"}
    _, state = whole_turn(state_of(board, white={"hand": [1]}, traitor=("a7", "black", 5)), level)
    assert state.turn == BLACK and not is_exposed(state, WHITE)


def test_does_not_hoard_one_kind_from_an_unlimited_supply():
    state = state_of(white={"money": 19, "reserve": "NNNN"}, house_rule="unlimited_supply")
    actions, _ = whole_turn(after(state, "pass"))
    assert any(action.startswith("buy:") for action in actions) and "buy:N" not in actions


def count_of(wanted, state, level):
    return sum(choice(state, level, seed) == wanted for seed in range(100))


def test_weak_levels_overlook_a_defender_or_a_free_piece():
    defended = state_of(
        {"g1": "K", "d1": "Q", "g8": "k", "g7": "p", "h7": "p", "d5": "n", "e6": "p"},
        traitor=("a6", "black", 9),
    )
    free = state_of({"g1": "K", "a1": "R", "g8": "k", "a6": "q"})
    taken = [count_of("d1d5", defended, level) for level in (1, 2, 3)]
    missed = [100 - count_of("a1a6", free, level) for level in (1, 2, 3)]
    for first, second, third in (taken, missed):
        assert 60 > first > second > third == 0


def test_weak_levels_overlook_a_card():
    state = after(state_of(white={"hand": [7], "money": 0}), "pass pass")
    first, second, third = (count_of("play:7", state, level) for level in (1, 2, 3))
    assert 20 < first < second < 80 < third


def test_only_level_1_ever_overlooks_an_attack_on_its_king():
    state = state_of(
        {"e1": "K", "a2": "P", "h5": "N", "e8": "k", "e7": "r", "g7": "q"}, traitor=("a6", "black", 5)
    )
    first, second = (
        sum(is_exposed(apply(state, choice(state, level, seed)), WHITE) for seed in range(200))
        for level in (1, 2)
    )
    assert 0 == second < first < 20


@pytest.mark.parametrize("level", [1, 2, 3])
def test_no_level_errs_by_passing_or_by_wasting_a_card(level):
    state = state_of(white={"hand": [2, 8], "reserve": "P"})
    for seed in range(40):
        assert choice(state, level, seed) != "pass"
        assert choice(after(state, "pass"), level, seed) != "pass"
        assert choice(after(state, "pass save"), level, seed) in ("roll", "draw")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_openings_vary(level):
    state = after(new_game(), "card:2 card:3 P@e2 save roll die:3")
    moves = [choice(state, level, seed) for seed in range(100)]
    assert len(set(moves)) >= 6
    assert sum(move.startswith("T") for move in moves) < 35


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_the_other_hand_cannot_change_a_choice(level):
    random = Random(level)
    states = [state for state in sample_states() if state.hands[1 - state.actor]]
    for state in random.sample(states, 25):
        seen = observe(state, state.actor)
        twin = imagine(seen, random.sample(seen.unseen, seen.opponent_hand_size))
        assert observe(twin, state.actor) == seen
        assert choice(twin, level, nodes=900) == choice(state, level, nodes=900)


def test_an_observation_has_no_room_for_a_secret():
    """Each thing that a seat may not know is replaced by a marker, which must not show."""
    for state in sample_states():
        for seat in (WHITE, BLACK):
            hands = [("secret",) * len(hand) for hand in state.hands]
            hands[seat] = state.hands[seat]
            marked = state._replace(
                hands=tuple(hands),
                drawn=state.drawn if state.turn == seat else ("secret",) * len(state.drawn),
                legal=state.legal if state.actor == seat else ("secret",),
            )
            assert observe(marked, seat) == observe(state, seat)


@pytest.mark.parametrize("level", [3, 4])
def test_searches_in_proportion_to_its_nodes_and_stops_in_time(level, monkeypatch):
    searched = []

    def root(engine, read=Engine._root):
        searched.append(engine._trees[0].edge_count - len(state.legal))
        return read(engine)

    monkeypatch.setattr(Engine, "_root", root)
    state = max(
        (state for state in sample_states() if not threatened_kings(state)),
        key=lambda s: (s.decision == "move", len(s.legal)),
    )
    choice(state, level, nodes=4 * NODES)
    choice(state, level, seconds=-1)
    budget = 4 * NODES * STYLES[level].search
    assert budget <= searched[0] < budget + 200
    assert searched[1] == 0


def test_the_winning_chance_follows_the_material():
    state = state_of({"e1": "K", "a1": "Q", "b1": "R", "e8": "k"})
    assert chance_at_a_glance(observe(state, WHITE)) > 0.8
    assert chance_at_a_glance(observe(state, BLACK)) < 0.2


def test_refuses_what_it_cannot_answer():
    with pytest.raises(ValueError, match="nothing to decide"):
        choose(observe(state_of(), BLACK))
    with pytest.raises(ValueError, match="levels are"):
        choose(observe(state_of(), WHITE), 5)
