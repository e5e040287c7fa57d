"""Tests the moves that a player chooses while the opponent decides."""

import pytest
from playwright.sync_api import expect

from app.rules.model.geometry import DROPS, LEAPS, PAWN_CAPTURES, PAWN_STEPS, SLIDES, SQUARES, TRAITOR_STEPS
from app.rules.model.material import COLORS, KINDS, letter_of
from tests.browser.modules import import_module
from tests.browser.table.fixtures import MIDDLE_GAME, arrange, catch_up, share_device, sit

WAITING = MIDDLE_GAME | {"turn": "black"}
QUIET_TURN = "b7b6 save pass"


def last_own(match):
    return [event for event in match.events() if event.get("by") == "white"][-1]


@pytest.mark.parametrize(
    ("hands", "action", "marks", "told"),
    [
        ("touch", "c3b5", ["b5", "c3"], {"type": "move", "to": "b5"}),
        ("keyboard", "N@f3", ["f3"], {"type": "drop", "to": "f3"}),
        ("mouse", "Tc4", ["Tc4", "Td4"], {"type": "traitor_step", "to": "c4"}),
        ("touch", "Txd5", ["Td4", "d5"], {"type": "traitor_capture", "at": "d5"}),
    ],
)
def test_a_premove_is_marked_and_played_at_once(server, open_page, hands, action, marks, told):
    match = server.match(WAITING, chance="die:3")
    fox = sit(open_page, match, "white", hands)
    fox.begin(action)
    assert fox.marked("planned") == marks
    match.play(QUIET_TURN)
    fox.asked("trade")
    assert last_own(match).items() >= told.items()
    assert fox.marked("planned") == []
    fox.do("roll")
    assert match.view()["actor"] == "black"


def test_a_recapture_waits_for_the_capture_and_is_dropped_without_it(server, open_page):
    match = server.match(WAITING)
    fox = sit(open_page, match, "white")
    fox.drag(fox.square("c3"), fox.square("e4"))
    match.play("d5e4 save pass")
    fox.asked("trade")
    assert last_own(match)["captured"] == "P"
    # The player has had no time to see the move that the premove answered.
    expect(fox.help).to_have_text("Owl captured a pawn on e4 with a pawn from d5.")
    assert fox.marked("last") == ["c3", "d5", "e4"]

    match.arrange(WAITING)
    catch_up(match, fox)
    fox.begin("c3e4")
    match.play(QUIET_TURN)
    fox.asked("move")
    expect(fox.help).to_contain_text("Your premove was not played")


def test_a_tap_or_escape_cancels_it_and_so_does_the_setting(server, open_page):
    match = server.match(WAITING)
    fox = sit(open_page, match, "white")
    for cancel in (fox.square("h3").click, lambda: fox.page.keyboard.press("Escape")):
        fox.begin("c3b5")
        expect(fox.help).to_contain_text("Your premove is played")
        cancel()
        assert fox.marked("planned") == []
    fox.begin("c3b5")
    fox.change_setting("premoves")
    assert fox.marked("planned") == []
    fox.begin("c3a4")
    assert fox.marked("planned") == []
    match.play(QUIET_TURN)
    fox.asked("move")
    assert match.view()["decision"] == "move"


@pytest.mark.parametrize(("turn", "answer"), [("roll", "discard:7"), ("play:8", "withdraw:b2")])
def test_it_survives_a_question_out_of_turn(server, open_page, turn, answer):
    match = server.match(WAITING, chance="die:5")
    fox = sit(open_page, match, "white", "touch")
    fox.begin("c3b5")
    match.play(f"b7b6 save {turn}")
    fox.asked(answer.partition(":")[0])
    assert fox.marked("planned") == ["b5", "c3"]
    fox.begin(answer)
    fox.asked("trade")
    assert last_own(match)["to"] == "b5"


def test_it_can_be_chosen_while_the_opponent_answers_one_s_own_roll(server, open_page):
    match = server.match(MIDDLE_GAME, chance="die:5")
    fox = sit(open_page, match, "white")
    fox.do("g2g3", "roll")
    fox.begin("c3b5")
    match.play(f"discard:2 {QUIET_TURN}")
    fox.asked("trade")
    assert last_own(match)["to"] == "b5"


def test_it_is_dropped_if_the_last_king_is_attacked_but_not_if_another_is(server, open_page):
    match = server.match()
    fox = sit(open_page, match, "white")
    board = {"e1": "K", "a2": "P", "e8": "k", "h5": "r"}
    for more, decision in (({}, "move"), ({"b3": "K"}, "trade")):
        arrange(match, fox, board | more, turn="black")
        fox.begin("a2a3")
        match.play("h5h1 save")
        if not more:
            expect(fox.help).to_contain_text("No premove is played while your last king is attacked")
        match.play("pass")
        fox.asked(decision)
        assert (fox.marked("planned"), match.view()["decision"]) == ([], decision)


def test_a_piece_stays_in_the_hand_while_the_opponent_s_turn_ends(server, open_page):
    match = server.match(WAITING)
    fox = sit(open_page, match, "white")

    def reply():
        match.play(QUIET_TURN)
        fox.asked("move")

    fox.drag(fox.square("c3"), fox.square("b5"), on_the_way=reply)
    fox.asked("trade")
    assert last_own(match)["to"] == "b5"


def test_two_at_one_device_have_no_premoves(server, open_page):
    match = server.match(WAITING)
    both = sit(open_page, match, "white")
    share_device(both, match)
    both.begin("c3b5")
    assert both.marked("planned") == both.marked("selected") == []


@pytest.mark.parametrize("color", COLORS)
def test_the_premoves_are_what_the_rules_allow_on_some_board(server, open_page, color):
    match, side = server.match(), COLORS[color]
    premoves = import_module(open_page(server.url), "table/state/premoves.js")
    view = match.view(color)
    view["position"][color]["reserve"] = dict.fromkeys(KINDS, 1)
    drops = {drop for kind in KINDS for _, drop in DROPS[side][kind]}
    for name in ("a2", "d5", "g7"):
        square = SQUARES[name]
        reaches = {kind: steps[square] for kind, steps in LEAPS.items()}
        reaches |= {kind: sum(rays[square], ()) for kind, rays in SLIDES.items()}
        reaches["P"] = PAWN_STEPS[side][square] + PAWN_CAPTURES[side][square]
        for kind, reach in reaches.items():
            view["position"] |= {
                "board": {name: letter_of(side, kind)},
                "traitor": {"at": name, "owner": color},
            }
            found = premoves.evaluate("(module, view) => module.premovesIn(view)", view)
            expected = {move for _, move in reach} | drops | set(TRAITOR_STEPS[square])
            assert {each for each in found if "x" not in each} == expected
