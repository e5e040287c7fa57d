"""Holds each kind of reason against the rules, by playing out what it claims."""

import random
from functools import reduce
from itertools import chain

import pytest

from app.rules import CHANCE, Options, apply, imagine, observe
from app.rules.coaching.reasons import KIND_OF, reason_for
from app.rules.coaching.tactics import WORTH, with_move
from app.rules.coaching.turns import Turn
from app.rules.model.geometry import SQUARES, TRAITOR_SQUARES, TRAITOR_STEPS
from app.rules.model.material import KINDS, letter_of
from app.rules.model.notation import ACTIONS
from app.words import WORDS
from tests.rules.test_properties import random_game
from tests.rules.test_rescues import saved_by
from tests.support.diagrams import after, state_of
from tests.support.rule_sets import random_options

PAWN_RACE = {"e1": "K", "a7": "P", "g6": "P", "h4": "R", "e8": "k", "h2": "p"}


def is_forcing(state, action):
    parts = ACTIONS[action]
    promotes = parts.verb == "move" and state.board[parts.origin] in "Pp" and action[-1] in "18"
    return promotes or (parts.verb in ("move", "traitor_capture") and state.board[parts.target] != ".")


def random_line(state, rng):
    """Plays on at random until the player is no longer asked. Captures, promotions and cards are favoured."""
    line, now = [], state
    while (now.actor, now.turn_number) == (state.actor, state.turn_number):
        telling = [it for it in now.legal if it.startswith(("play", "flip")) or is_forcing(now, it)]
        line.append(rng.choice(telling if telling and rng.random() < 0.4 else now.legal))
        now = apply(now, line[-1])
    return line


def wins_at_once(state, color):
    state = with_move(state, color)
    return any(apply(state, action).winner == color for action in state.legal)


def captures_on(state, color, square):
    """Returns the states after each way in which the player, if to move, could capture on the square."""
    state = with_move(state, color)
    states = (apply(state, it) for it in state.legal if it.endswith(square))
    return [each for each in states if each.captured != state.captured]


def has_no_way_out(state, color):
    state = with_move(state, color)
    tries = [apply(state, action) for action in state.legal]
    trade = apply(state, "pass")
    tries += [apply(trade, "flip")] if "flip" in trade.legal else []
    tries = [
        last
        for it in tries
        for last in ([apply(it, p) for p in it.legal] if it.decision == "promote" else [it])
    ]
    return all(each.winner is None and wins_at_once(each, 1 - color) for each in tries)


def can_promote(state, color, square):
    state = with_move(state, color)
    return any(
        apply(state, it).decision == "promote" or apply(state, it).winner == color
        for it in state.legal
        if it.startswith(square)
    )


def steps_to_a_king(state, color):
    """Walks the traitor outwards until it stands beside a king of this colour."""
    points, steps = {state.traitor}, 0
    while not any(
        state.board[it] == letter_of(color, "K") for point in points for it in TRAITOR_SQUARES[point]
    ):
        points, steps = {ACTIONS[it].target for point in points for it in TRAITOR_STEPS[point]}, steps + 1
    return steps


def worth_taken(turn):
    first, last = (each.captured[1 - turn.color] for each in (turn.start, turn.end))
    return sum(WORTH[kind] * (now - then) for kind, then, now in zip(KINDS, first, last, strict=True))


def is_true(reason, state, good, bad):
    """Checks what the reason's sentence says. The opponent is `other`."""
    own, other, params = state.turn, 1 - state.turn, reason["params"]
    square, piece, card = params.get("square"), params.get("piece"), params.get("card")
    shown = reduce(apply, reason.get("consequence", ()), state)

    def stands(end, color):
        return end.board[SQUARES[square]] == letter_of(color, piece)

    def is_attacked(end, color):
        return stands(end, color) and captures_on(end, 1 - color, square)

    match reason["code"]:
        case "wins":
            return good.end.winner == own
        case "king_open":
            return shown.winner == other and not wins_at_once(good.end, other)
        case "king_gamble":
            rolled = next(step.after for step in bad.steps if step.action == "roll")
            faces = [face for face in range(1, 7) if saved_by(rolled, f"die:{face}")]
            return shown.winner == other and (params["faces"], params["percent"]) == (
                faces,
                round(len(faces) / 0.06),
            )
        case "traps_king":
            return has_no_way_out(good.end, other)
        case "allows_trap":
            return has_no_way_out(shown, own)
        case "promotes":
            return f"promote:{piece}" in good.line
        case "captures" | "captures_free" as code:
            captured = good.steps[0].after
            is_safe = code == "captures" or not captures_on(captured, other, square)
            return (
                stands(state, other)
                and good.line[0].endswith(square)
                and is_safe
                and worth_taken(good) >= WORTH[piece]
            )
        case "hangs":
            return (
                is_attacked(bad.end, own) and not stands(shown, own) and not captures_on(shown, own, square)
            )
        case "loses_exchange":
            capturer = bad.end.board[ACTIONS[reason["consequence"][-1]].origin]
            return is_attacked(bad.end, own) and WORTH[capturer.upper()] < WORTH[piece]
        case "takes_traitor":
            return (good.end.traitor_owner, good.end.traitor_value, bad.end.traitor_owner) == (
                own,
                params["value"],
                other,
            )
        case "traitor_attacks":
            return stands(good.end, other) and f"Tx{square}" in with_move(good.end, own).legal
        case "allows_flip":
            paid = bad.end.money[other] - shown.money[other]
            return (
                paid == params["value"]
                and stands(shown, own)
                and f"Tx{square}" in with_move(shown, other).legal
            )
        case "traitor_nears":
            return params["count"] == steps_to_a_king(good.end, other) < steps_to_a_king(bad.end, other)
        case "saving_wasted" | "saving_cut" as code:
            gain = apply(state, "save").money[own] - state.money[own]
            return (params["money"], params["gain"], code == "saving_cut") == (
                state.money[own],
                gain,
                gain > 0,
            )
        case "skips_saving":
            return bad.line[0] == "pass" and apply(state, "save").money[own] > state.money[own]
        case "skips_gamble":
            return bad.line[0] == "pass" and "roll" in state.legal
        case "idle_card":
            played = apply(state, f"play:{card}")
            return played.turn == other and all(
                getattr(played, it) == getattr(state, it)
                for it in ("board", "money", "traitor_owner", "traitor_value", "reserves")
            )
        case "attacks_king":
            return wins_at_once(good.end, own)
        case "forks":
            return wins_at_once(good.end, own) and is_attacked(good.end, other)
        case "threatens":
            return is_attacked(good.end, other)
        case "allows_promotion":
            return can_promote(bad.end, other, square)
        case "nears_promotion":
            return can_promote(good.end, own, square)
        case "card_pays":
            step = next(it for it in good.steps if it.action == f"play:{card}")
            return step.after.money[own] - step.before.money[own] == params["gain"]
        case "card_recruits":
            return f"play:{card}" in good.line and sum(good.steps[-1].after.reserves[own]) > sum(
                good.steps[-1].before.reserves[own]
            )
        case "develops":
            return any(action.startswith(f"{piece}@") for action in good.line)
        case "restocks":
            return f"buy:{piece}" in good.line and sum(bad.end.reserves[own]) == bad.end.reserves[own][0]
        case "spends_card":
            return card in bad.end.discards or not bad.end.discards


def comparisons(states, rng):
    for state in states:
        if state.actor == state.turn != CHANCE:
            better, worse = random_line(state, rng), random_line(state, rng)
            if better[0] != worse[0]:
                yield state, better, worse


def states_of(seed, options):
    return [state for state, _ in random_game(seed, options, 400)]


def test_every_kind_of_reason_says_what_is_true():
    rng, met = random.Random(1), set()
    games = [states_of(seed, options) for seed in range(2) for options in (Options(), random_options(seed))]
    rich = [after(state_of(white={"money": money, "hand": [2, 6, 7]}), "pass") for money in (17, 19)]
    staged = [
        state_of(PAWN_RACE),
        state_of({"e1": "K", "e5": "R", "e8": "k"}),
        *rich,
        after(rich[0], "buy:Q pass"),
    ]
    for state, better, worse in comparisons([*chain(*games), *staged * 40], rng):
        if reason := reason_for(state, better, worse):
            met.add(reason["code"])
            assert is_true(reason, state, Turn(state, better), Turn(state, worse)), (reason, state, better)
    assert met == set(KIND_OF)


def test_a_reason_does_not_depend_on_the_opponent_s_cards():
    for state, better, worse in comparisons(states_of(20, Options())[::2], random.Random(2)):
        seen = observe(state, state.turn)
        other = imagine(seen, seen.unseen[::-1][: seen.opponent_hand_size])
        reasons = [reason_for(each, better, worse) or {} for each in (state, other)]
        assert len({repr((each.get("code"), each.get("params"))) for each in reasons}) == 1


@pytest.mark.parametrize(
    ("board", "white", "better", "worse", "code"),
    [
        ({"e4": "K", "e8": "k"}, {"hand": [5]}, "pass save play:5", "pass save roll", "king_gamble"),
        ({"e1": "K", "a1": "R", "e8": "k", "h8": "b"}, {}, "a1a2", "e1e2", "hangs"),
        ({"e1": "K", "e8": "k"}, {}, "e1e2", "e1d1", None),
    ],
)
def test_the_weightiest_fact_is_told_and_none_is_invented(board, white, better, worse, code):
    reason = reason_for(state_of(board, white=white), better.split(), worse.split())
    assert (reason and reason["code"]) == code


@pytest.mark.parametrize("language", WORDS)
def test_each_reason_has_words(language):
    worded = {key.split(".")[2] for key in WORDS[language] if key.startswith(("why.for.", "why.against."))}
    assert worded == set(KIND_OF)
