"""Tests the invariants of random games, and that the moves agree with python-chess."""

import ast
import itertools
import random
import sys
from collections import Counter
from pathlib import Path

import chess
import pytest

import app.rules
from app.rules import (
    BLACK,
    CHANCE,
    KINDS,
    WHITE,
    IllegalAction,
    Options,
    apply,
    chance_outcomes,
    imagine,
    new_game,
    observe,
)
from app.rules.engine.moves import threatened_kings
from app.rules.model.geometry import SQUARE_NAMES
from app.rules.model.material import letter_of
from app.rules.model.notation import ACTIONS
from app.rules.model.supply import deck, supply
from tests.support.diagrams import after, state_of
from tests.support.rule_sets import random_options

FIRST_SWITCHES = [Options(*flags) for flags in itertools.product((False, True), repeat=3)]
ALL_OPTIONS = [Options(), *map(random_options, range(7))]
IN_THE_BOX = dict(zip("PNBRQK", (16, 4, 4, 4, 2, 2), strict=True))


def random_game(seed, options, length=600):
    """Yields each state with the action taken in it. Kings are spared for a while, so that games grow."""
    rng, state = random.Random(seed), new_game(options)
    for number in range(length):
        if state.winner is not None:
            return
        action = rng.choice(chance_outcomes(state) or state.legal)
        if number < length * 0.8 and apply(state, action).winner is not None:
            action = "pass"
        yield state, action
        state = apply(state, action)


@pytest.mark.parametrize("options", ALL_OPTIONS)
def test_invariants_hold_in_random_games(options):
    for seed in range(6):
        for state, action in random_game(seed, options):
            later = apply(state, action)
            assert list(state.legal) == sorted(set(state.legal)) and state.legal not in ((), ("pass",))
            assert all(0 <= money <= 19 for money in later.money) and 1 <= later.traitor_value <= 10
            cards = [*deck(later), *later.discards, *later.hands[WHITE], *later.hands[BLACK]]
            assert Counter(cards) == dict.fromkeys(range(1, 11), 4) and deck(later)
            assert max(map(len, later.hands)) <= (4 if later.decision == "discard" else 3)
            for color, (index, kind) in itertools.product((WHITE, BLACK), enumerate(KINDS)):
                out = later.board.count(letter_of(color, kind)) + later.reserves[color][index]
                assert later.reserves[color][index] >= 0
                assert options.unlimited_supply or out + later.captured[color][index] <= IN_THE_BOX[kind]
                assert later.captured[color][index] >= state.captured[color][index]
            # Only these actions take pieces from the supply, and only a promotion puts a pawn back.
            if not options.unlimited_supply and not action.startswith(("buy:", "take:", "promote:", "die:4")):
                for color, kind in itertools.product((WHITE, BLACK), KINDS):
                    assert supply(later, color, kind) == supply(state, color, kind)


def test_every_listed_action_applies_and_every_other_is_explained():
    one_of_each = {}
    for seed, options in enumerate(FIRST_SWITCHES * 2 + ALL_OPTIONS):
        for state, _ in random_game(seed, options):
            one_of_each[state.decision, state.turn] = state
            for action in state.legal[:: 1 + len(state.legal) // 8]:
                assert apply(state, action) != state
    assert len({decision for decision, _ in one_of_each}) == 15
    for state in one_of_each.values():
        accepted = []
        for action in ACTIONS:
            try:
                apply(state, action)
                accepted.append(action)
            except IllegalAction as error:
                assert str(error)
        assert tuple(sorted(accepted)) == state.legal


@pytest.mark.parametrize("options", ALL_OPTIONS[::7])
def test_replaying_gives_the_same_state_and_changes_no_earlier_one(options):
    states, actions = zip(*random_game(1, options), strict=True)
    assert list(itertools.accumulate(actions[:-1], apply, initial=new_game(options))) == list(states)
    assert len(set(states)) == len(states)


def test_an_observation_is_the_same_whatever_the_opponent_holds():
    rng = random.Random(0)
    for state, _ in random_game(3, Options()):
        for seat in (WHITE, BLACK):
            seen = observe(state, seat)
            assert observe(imagine(seen, rng.sample(seen.unseen, seen.opponent_hand_size)), seat) == seen
            older = list((Counter(state.hands[1 - seat]) - Counter(state.drawn)).elements())
            truth = [*older, *state.drawn] if state.turn != seat else state.hands[1 - seat]
            assert imagine(seen, truth) == state
            assert state.actor != CHANCE or not seen.legal


def test_an_impossible_hand_cannot_be_imagined():
    seen = observe(state_of(black={"hand": [1]}, discards=[7] * 4), WHITE)
    for hand in ([7], [1, 2]):
        with pytest.raises(ValueError, match="opponent"):
            imagine(seen, hand)


def random_board(rng):
    letters = ["K", "k", *rng.choices("PPPNBRQpppnbrq", k=rng.randrange(30))]
    placed = zip(rng.sample(SQUARE_NAMES, len(letters)), letters, strict=True)
    return {square: letter for square, letter in placed if letter not in "Pp" or square[1] not in "18"}


def test_moves_and_threats_agree_with_python_chess():
    rng = random.Random(4)
    for _ in range(1500):
        pieces, turn = random_board(rng), rng.choice(("white", "black"))
        board = chess.Board(None)
        board.set_piece_map(
            {chess.parse_square(at): chess.Piece.from_symbol(it) for at, it in pieces.items()}
        )
        board.turn = turn == "white"
        expected = {
            move.uci()[:4]
            for move in board.pseudo_legal_moves
            if board.piece_type_at(move.from_square) != chess.PAWN
            or abs(move.to_square - move.from_square) != 16
        }
        waiting = "black" if board.turn else "white"
        state = state_of(pieces, turn=turn, traitor=("a1", waiting, 1), house_rule="unlimited_supply")
        assert set(state.legal) - {"pass"} == expected
        own_king = board.king(board.turn)
        attacked = board.is_attacked_by(not board.turn, own_king) or own_king in (0, 1, 8, 9)
        assert (own_king in threatened_kings(state)) == attacked


def test_a_pawn_that_cannot_promote_threatens_only_a_last_king():
    board, starved = {"e1": "K", "e8": "k", "d7": "P"}, {"captured": "NNNNBBBBRRRRQQK"}
    assert threatened_kings(state_of(board, white=starved)) == [60]
    assert threatened_kings(state_of(board | {"a8": "k"}, white=starved)) == []
    assert after(state_of(board, white=starved), "d7e8").winner == WHITE


def test_the_rules_import_only_the_standard_library_but_for_decoding_records():
    package, libraries = Path(app.rules.__file__).parent, set()
    allowed = sys.stdlib_module_names - {"os", "random", "secrets", "time"}
    for path in package.rglob("*.py"):
        imported = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
        outside = {name.partition(".")[0] for name in imported if not name.startswith("app.rules")}
        libraries |= {(path.relative_to(package).as_posix(), name) for name in outside - allowed}
    assert libraries == {("records/decoding.py", "charset_normalizer")}
