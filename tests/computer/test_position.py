"""Compares the move generator of levels 1 to 3 with `app.rules`."""

from app.computer.engine.evaluation import WON, tuned
from app.computer.engine.position import PROMOTION, moves_in, played, played_action, position_of
from app.computer.engine.turns import ON_THE_BOARD
from app.rules import apply
from app.rules.engine.moves import is_last_king, threatened_kings
from tests.support.diagrams import state_of
from tests.support.sample_games import sample_states


def without_promotion(position):
    """Drops the kind that a pawn would become, which a search fixes at its start and never updates."""
    color, us, them, *traitor = position
    return (color, us[:PROMOTION], them[:PROMOTION], *traitor)


def test_offers_exactly_the_moves_of_the_rules():
    for state in sample_states():
        if state.decision == "move":
            position = position_of(state, state.turn)
            found = sorted(played(position, move) for move in moves_in(position))
            assert found == sorted(played_action(position, action) for action in state.legal)


def test_plays_each_action_on_the_board_as_the_rules_do():
    seen = set()
    for state in sample_states()[::3]:
        position = position_of(state, state.turn)
        for action in state.legal if state.decision in ON_THE_BOARD else ():
            after = apply(state, action)
            if after.decision != "promote" and after.winner is None:
                expected = position_of(after, 1 - state.turn)
                assert without_promotion(played_action(position, action)) == without_promotion(expected)
                seen.add(state.decision)
    assert seen == ON_THE_BOARD


def test_a_pawn_with_nothing_to_become_enters_the_last_rank_only_to_win():
    spent = {"captured": "NNNNBBBBRRRRQQK"}
    state = state_of({"a1": "K", "d7": "P", "e8": "k", "c8": "r"}, white=spent)
    assert len(moves_in(position_of(state, state.turn))) == len(state.legal) == 5


def test_sees_a_last_king_attacked_exactly_when_the_rules_do():
    wins = checks = 0
    for state in sample_states():
        score, check = tuned().score(position_of(state, state.turn))
        attacked = {
            state.board[square] for square in threatened_kings(state) if is_last_king(state.board, square)
        }
        own, other = "Kk"[state.turn], "kK"[state.turn]
        assert (score == WON) == (other in attacked)
        assert check == (own in attacked and other not in attacked)
        wins, checks = wins + (score == WON), checks + check
    assert wins > 20 and checks > 20
