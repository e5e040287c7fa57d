"""Tests the text form as somebody types it beside a wooden board."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.model.notation import ACTIONS
from app.rules.records import Fairness, RecordError, Result, play_through, result_text, verify, write_text
from app.rules.records.text.spelling import actions_in, plain
from tests.rules.records.games import checked, random_record, read
from tests.support.fuzzing import examples

CLEAN = "card:7 card:2  P@e2 buy:P roll die:4 P@d2  P@e7 buy:P pass pass  e2e3 pass play:7"
END = "\nResult: unfinished\n"


@pytest.mark.parametrize(
    "typed",
    [
        "card:7 card:2   P@e2   buy:P   roll die:4 P@d2\nP@e7 buy:P pass pass\ne2e3 play:7",
        "Deal: 7, 2\n1. p@E2, buy pawn, roll 4, P @ d2\n2) P@e7; buy P\nTurn 3: e2-e3 / play card 7",
        "0. 7 2\n1. White P@e2 buy:P pass die 4 P@d2\n1... Black P@e7 buy:P\n2. White e2 e3 pass play 7 pass",
        "White: Flip\ncard 7 card 2\nWhite: P@e2 buy:P roll:4 P@d2 # lucky\n"
        "Black: P@e7 buy:P\nWhite: e2–e3 play 7",
        "Start 7 2\n1. P@e2 buy:P\n   roll 4 P@d2\n2. P@e7 buy:P\n3. e2e3\n play:7",
        "Figuren: deutsch\nKarten: 7 2\n"
        "1. Weiß B@e2 kaufen B würfeln 4 B@d2\n2. B@e7 kaufen Bauer\n3. e2e3 spielen 7",
        "Deal: 7 2\n1. P@e2! buy P?! roll 4 {lucky # 4} ♙@d2+\n2. P@e7 !? buy P\n3. Pe2-e3# play 7!!",
        "Deal: 7 2\n1. P@e2 {a long\nthought: 2. save} buy\nP roll\n4 P@d2\n2. P@e7 buy P\n3. e2->e3 play\n7",
        "Deal 7 2\n1 P@e2 buy P roll\n4\nP@d2\n2 P@e7 buy P\n3 pawn e2-e3 play 7",
    ],
)
def test_ways_to_type_one_game(typed):
    record = read(typed + END)
    assert (list(record.actions), record.flaw) == (CLEAN.split(), None)
    assert not verify(record).proven


@examples(200)
@given(
    st.lists(
        st.sampled_from(sorted(a for a in ACTIONS if not re.fullmatch(r"(\w\d){2}", a) or "e" in a[0])),
        max_size=6,
    ),
    st.sampled_from([" ", "  ", ", ", ";", "\t"]),
    st.sampled_from([str, str.upper, str.lower]),
)
def test_actions_in_a_row_are_told_apart(actions, gap, case):
    assert actions_in(plain(case(gap.join(actions)))) == actions


def test_every_action_can_be_typed():
    assert all(actions_in(plain(action)) == [action] for action in ACTIONS)


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("Black resigns", Result("resignation", "white")),
        ("0-1 (timeout)", Result("timeout", "black")),
        ("white wins on time.", Result("timeout", "white")),
        ("Schwarz gewinnt durch Aufgabe", Result("resignation", "black")),
        ("½–½", Result("agreement")),
        ("Draw", Result("agreement")),
        ("no winner (power cut)", Result("power_cut")),
        ("draw  # late", Result("agreement")),
        ("draw#late", Result("agreement")),
        ("1-0 (Black resigns)", Result("resignation", "white")),
        ("1-0 {Black resigns}", Result("resignation", "white")),
        ("Black resigned, 1:0 {what a game}", Result("resignation", "white")),
        ("0-1 (Weiß gibt auf)", Result("resignation", "black")),
        ("Black wins (White ran out of time)", Result("timeout", "black")),
        ("White (resignation)", Result("resignation", "white")),
        ("1/2-1/2 (draw agreed)", Result("agreement")),
        ("no winner (turn limit)", Result("turn_limit")),
        ("*", Result("unfinished")),
    ],
)
def test_ways_to_type_a_result(typed, result):
    assert checked(f"1. P@e2 save\nResult: {typed}").result == result


@pytest.mark.parametrize(
    "typed",
    [
        "1. P@e2 save\n1-0 (Black resigns)",
        "1. P@e2 save\nBlack resigns",
        '[Event "Club"]\n[Result "1-0"]\n1. P@e2 save 1-0 (resignation)',
        "1. P@e2 save 1-0\nResult: Black resigns",
    ],
)
def test_a_result_may_follow_the_last_turn_as_in_chess(typed):
    assert checked(typed).result == Result("resignation", "white")


@pytest.mark.parametrize(
    ("typed", "actions"),
    [
        ("Ke1-e2 Te1-e2 be1e2 b1e2", "e1e2 e1e2 e1e2 b1e2"),
        ("Td5 $1 e1-e2 $14", "Td5 e1e2"),
        ("Td5 e1-e2", "Td5 e1e2"),
        ("buy B e1e2", "buy:B e1e2"),
        ("e7e8Q+ e7xd8=N!", "e7e8 promote:Q e7d8 promote:N"),
        ("draw ? roll? save?", "draw card:? roll save"),
    ],
)
def test_chess_habits_change_no_action(typed, actions):
    assert actions_in(plain(typed)) == actions.split()


def test_a_turn_number_is_not_taken_for_the_card_drawn_above_it():
    for mark in ("", "."):
        assert read(f"1{mark} P@e2 save draw\n2{mark} P@e7 save{END}") == read(
            f"P@e2 save draw\nP@e7 save{END}"
        )


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (Result("turn_limit"), "draw (turn limit)"),
        (Result("admin"), "no winner (admin)"),
        (Result("aborted"), "no winner (aborted)"),
    ],
)
def test_only_a_draw_is_called_one(result, text):
    assert result_text(result) == text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1. P@e9 save" + END, "line 1, turn 1, action 3 'p@e9': that is not an action"),
        ("1. P@e2 save\n2. P@e2" + END, "line 2, turn 2, action 6 'P@e2': a P is dropped on the ranks [7]"),
        ("1. P@e2 save\n3. P@e7" + END, "line 2, turn 2, action 6 'P@e7': this line is numbered 3"),
        ("1. P@e2 sve", "'sve': that is not an action"),
        ("P@e9 sve\nsave" + END, "line 1, turn 1, action 3 'p@e9'"),
        ("1. Black P@e7" + END, "it is white's turn"),
        ("1. P@e2 save roll\n2. P@e7" + END, "'roll': the line ends after this, but the decision 'die' is"),
        ("1. P@e2 save roll 3 P@e7" + END, "'P@e7': the turn is already over"),
        ("1. save P@e2" + END, "'P@e2': that does not answer the decision 'gamble'"),
        ("Deal: 1 2\n1. save play 7" + END, "line 2, turn 1, action 5 'play:7': card 7 is not in the hand"),
        ("1. play 7\n2. save\n3. play 7" + END, "turn 3, action 11 'play:7': card 7 is not in the hand"),
        ("Deal: 7 7\n1. draw 7\n2. draw 7\n3. draw\n4. save\n5. save roll 5 discard 7\n6. save\n"
         "7. play 7\n8. save\n9. play 7\n10. save\n11. play 7" + END, "line 12, turn 11"),
        ("1. P@e2 save\nResult: 1-0", "the result must say how the game ended"),
        ("1. P@e2 save\nResult: 1-0 (White resigns)", "its parts name different winners"),
        ("1. P@e2 save\nResult: 1-0 (Black overslept)", "'Result' must be like"),
        ("1. P@e2 save 0-1\nResult: Black resigns", "'Result' is given twice"),
        ("1. P@e2 save\n2. P@e7 save\n1. e2e3 save\n4. save" + END, "this line is numbered 1"),
        ("1. P@e2 save\n", "line 1, turn 1, action 4 'save': the record stops after this"),
    ],
)  # fmt: skip
def test_a_slip_is_named(typed, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        checked(typed)


def test_a_record_with_a_seed_may_leave_nothing_out():
    text = write_text(read(random_record(3, turns=10)))
    for damaged in (text.replace(" save", "", 1), re.sub(r"card:\d+", "card:?", text, count=1)):
        with pytest.raises(RecordError):
            checked(damaged)
        assert damaged != text


def without_seed(number, turns):
    return replace(read(random_record(number, turns=turns, peaceful=True)), fairness=Fairness())


def public(record):
    return [(step.after.board, step.after.money, step.after.discards) for step in play_through(record)]


@pytest.mark.complete
@pytest.mark.parametrize("share", [1, 0.5])
def test_cards_may_stay_unknown_until_they_are_shown(share):
    reshuffles = 0
    for number in range(12):
        record, chooser = without_seed(number, 330), random.Random(number)
        draws = [index for index, action in enumerate(record.actions) if action.startswith("card:")]
        unseen = frozenset(index for index in draws if chooser.random() < share)
        typed = read(write_text(replace(record, unseen=unseen)))
        assert typed.unseen == unseen and not verify(typed).proven
        assert public(typed) == public(record)
        reshuffles += sum(bool(s.before.discards) and not s.after.discards for s in play_through(record))
    assert reshuffles > 24


def test_a_fifth_copy_of_a_card_is_refused_though_no_draw_is_known():
    turns = ["play 7", "play 7", "draw", "draw", "play 7", "play 7", "draw", "save", "play 7"]
    with pytest.raises(RecordError, match=r"turn 9, action \d+ 'play:7': card 7 is not in the hand"):
        checked("\n".join(turns) + END)
    assert checked("\n".join(turns[:-1]) + "\nplay 5" + END).turns == 9
