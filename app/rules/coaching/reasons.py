"""Finds a fact by which one line is better than another. The search says which line is better.

A fact follows from the rules and from what the player knows, so it can be told in a running game too.
"""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NotRequired, TypedDict

from app.rules.engine.moves import find_all, king_captures
from app.rules.hints import preview_of
from app.rules.model.geometry import LAST_RANK, SQUARE_NAMES, TRAITOR_SQUARES
from app.rules.model.material import DIE_FACES, EMPTY, KINDS, MAX_MONEY, letter_of, owner_of
from app.rules.model.notation import ACTIONS
from app.rules.model.state import State
from app.rules.rescues import rescues_of
from app.rules.threats import last_king_is_open

from .tactics import WORTH, Capture, is_trapped, trapping_move, with_move
from .turns import Turn

Kind = Literal["king", "attack", "pieces", "traitor", "purchase", "card"]
Params = dict[str, str | int | list[int]]


class Reason(TypedDict):
    code: str
    params: Params
    # If the fact is what the worse line allows, these actions show it. They begin with that line.
    consequence: NotRequired[list[str]]


def reason_for(state: State, better: Sequence[str], worse: Sequence[str] = ()) -> Reason | None:
    """Returns the weightiest fact that holds after one line and not after the other, if there is any.

    Without `worse`, the better line is compared with a turn in which the player only saves and rolls.
    An answer out of turn gets no reason.
    """
    if state.actor != state.turn:
        return None
    good, bad = Turn(state, better), Turn(state, worse)
    finders = _FINDERS if good.is_certain and bad.is_certain else (_waste, _spent_card)
    return next(filter(None, (find(good, bad) for find in finders)), None) if bad.end.winner is None else None


def _fact(code: str, **params: str | int | list[int]) -> Reason:
    return {"code": code, "params": params}


def _allowed(bad: Turn, replies: Sequence[str], code: str, **params: str | int | list[int]) -> Reason:
    return _fact(code, **params) | {"consequence": [*bad.actions, *replies]}


def _gain(captures: list[Capture]) -> int:
    return captures[0].gain if captures else 0


def _win(good: Turn, _: Turn) -> Reason | None:
    return _fact("wins") if good.end.winner == good.color else None


def _open_king(good: Turn, bad: Turn) -> Reason | None:
    color = bad.color
    if not last_king_is_open(bad.end, color) or last_king_is_open(good.end, color):
        return None
    capture = king_captures(bad.end)[bad.end.board.index(letter_of(color, "K"))][0]
    origin = ACTIONS[capture].origin
    # The traitor is named as in the notation.
    attacker: Params = {"attacker": "T"}
    if origin >= 0:
        attacker = {"attacker": bad.end.board[origin].upper(), "square": SQUARE_NAMES[origin]}
    rolled = next((step.before for step in bad.steps if step.action == "roll"), None)
    if rolled and (faces := rescues_of(rolled, color)["faces"]):
        odds = round(100 * len(faces) / len(DIE_FACES))
        return _allowed(bad, [capture], "king_gamble", **attacker, faces=faces, percent=odds)
    return _allowed(bad, [capture], "king_open", **attacker)


def _trap(good: Turn, bad: Turn) -> Reason | None:
    opponent = 1 - good.color
    return (
        _fact("traps_king") if is_trapped(good.end, opponent) and not is_trapped(bad.end, opponent) else None
    )


def _allowed_trap(good: Turn, bad: Turn) -> Reason | None:
    if not (reply := trapping_move(bad.end)) or trapping_move(good.end):
        return None
    return _allowed(bad, [reply], "allows_trap")


def _promotion(good: Turn, bad: Turn) -> Reason | None:
    made = good.chosen("promote")
    return (
        _fact("promotes", piece=ACTIONS[made[0].action].piece) if made and not bad.chosen("promote") else None
    )


def _material(good: Turn, bad: Turn, least: int) -> Reason | None:
    """Names the capture that is missed or allowed, if the lines differ by at least so much material."""
    missed, allowed = good.taken - bad.taken, _gain(bad.risks) - _gain(good.risks)
    if missed + allowed < least:
        return None
    if (made := good.capture) and missed >= allowed:
        return _fact("captures_free" if made.is_free else "captures", piece=made.piece, square=made.square)
    if allowed <= 0:
        return None
    risk = bad.risks[0]
    code = "hangs" if risk.is_free else "loses_exchange"
    return _allowed(bad, [risk.action], code, piece=risk.piece, square=risk.square)


def _beside_traitor(state: State, color: int) -> tuple[str, str] | None:
    """Returns the kind and the square of the player's best piece on the traitor's squares, pawns aside."""
    pieces = [
        (state.board[square].upper(), SQUARE_NAMES[square])
        for square in TRAITOR_SQUARES[state.traitor]
        if state.board[square] not in EMPTY + "Pp" and owner_of(state.board[square]) == color
    ]
    return max(pieces, key=lambda each: KINDS.index(each[0]), default=None)


def _takeover(good: Turn, bad: Turn) -> Reason | None:
    if not good.end.traitor_owner == good.color != bad.end.traitor_owner:
        return None
    if victim := _beside_traitor(good.end, 1 - good.color):
        return _fact("traitor_attacks", piece=victim[0], square=victim[1])
    return _fact("takes_traitor", value=good.end.traitor_value)


def _allowed_flip(good: Turn, bad: Turn) -> Reason | None:
    def victim_of_a_flip(end: State) -> tuple[str, str] | None:
        can_pay = end.traitor_owner == bad.color and end.money[1 - bad.color] >= end.traitor_value
        return _beside_traitor(end, bad.color) if can_pay else None

    if not (victim := victim_of_a_flip(bad.end)) or victim_of_a_flip(good.end):
        return None
    params: Params = {"piece": victim[0], "square": victim[1], "value": bad.end.traitor_value}
    return _allowed(bad, ["pass", "flip"], "allows_flip", **params)


def _waste(good: Turn, bad: Turn) -> Reason | None:
    if not bad.line or bad.line[0] == good.line[0]:
        return None
    state, action = bad.start, bad.line[0]
    money = state.money[bad.color]
    if action == "save" and money + state.options.saving > MAX_MONEY:
        return _fact(
            "saving_wasted" if money == MAX_MONEY else "saving_cut", money=money, gain=MAX_MONEY - money
        )
    if action == "pass" and "save" in state.legal and money < MAX_MONEY:
        return _fact("skips_saving")
    if action == "pass" and "roll" in state.legal:
        return _fact("skips_gamble")
    is_idle = action.startswith("play:") and preview_of(state, ACTIONS[action].number).get("idle")
    return _fact("idle_card", card=ACTIONS[action].number) if is_idle else None


def _attack(good: Turn, bad: Turn) -> Reason | None:
    opponent = 1 - good.color
    if last_king_is_open(good.end, opponent) and not last_king_is_open(bad.end, opponent):
        second = next(iter(good.threats), None)
        return _fact("forks", piece=second.piece, square=second.square) if second else _fact("attacks_king")
    if _gain(good.threats) - _gain(bad.threats) >= WORTH["N"] - WORTH["P"]:
        return _fact("threatens", piece=good.threats[0].piece, square=good.threats[0].square)
    return None


def _pawn_run(good: Turn, bad: Turn) -> Reason | None:
    def promotions(end: State, color: int) -> list[str]:
        pawns, moves = find_all(end.board, letter_of(color, "P")), with_move(end, color).legal
        return [it for it in moves if ACTIONS[it].origin in pawns and ACTIONS[it].target in LAST_RANK[color]]

    color = good.color
    if (allowed := promotions(bad.end, 1 - color)) and not promotions(good.end, 1 - color):
        return _allowed(bad, allowed[:1], "allows_promotion", square=allowed[0][:2])
    if (near := promotions(good.end, color)) and not promotions(bad.end, color):
        return _fact("nears_promotion", square=near[0][:2])
    return None


def _card_gift(good: Turn, bad: Turn) -> Reason | None:
    """Names what a card brings, if the choice was between the cards and the die."""
    if good.start.decision != "gamble" or not good.chosen("play") or good.line[0] in bad.line:
        return None
    card = ACTIONS[good.line[0]].number
    if gain := preview_of(good.start, card).get("money"):
        return _fact("card_pays", card=card, gain=gain)
    return _fact("card_recruits", card=card) if good.chosen("take") else None


def _development(good: Turn, bad: Turn) -> Reason | None:
    dropped, instead = good.dropped(), bad.dropped()
    if sum(map(WORTH.__getitem__, dropped)) - sum(map(WORTH.__getitem__, instead)) >= WORTH["N"] - WORTH["P"]:
        return _fact("develops", piece=dropped[0])
    bought = [ACTIONS[step.action].piece for step in good.chosen("buy")]
    if good.start.decision == "trade" and bought and not any(bad.end.reserves[bad.color][1:]):
        best = max(bought, key=WORTH.__getitem__)
        return _fact("restocks", piece=best) if best != "P" else None
    return None


def _traitor_s_approach(good: Turn, bad: Turn) -> Reason | None:
    def distance(end: State) -> int:
        """Counts the traitor's steps to a king of the opponent's."""
        kings = find_all(end.board, letter_of(1 - good.color, "K"))
        squares = TRAITOR_SQUARES[end.traitor]
        return min(abs(king % 8 - it % 8) + abs(king // 8 - it // 8) for king in kings for it in squares)

    is_own = good.chosen("traitor_step") and good.end.traitor_owner == good.color
    if is_own and 0 < (steps := distance(good.end)) < distance(bad.end):
        return _fact("traitor_nears", count=steps)
    return None


def _spent_card(good: Turn, bad: Turn) -> Reason | None:
    played = bad.chosen("play") if bad.start.decision == "gamble" and not good.chosen("play") else []
    return _fact("spends_card", card=ACTIONS[played[0].action].number) if played else None


# The finders are asked in this order, from what decides a game to what merely helps.
_FINDERS: Final[tuple[Callable[[Turn, Turn], Reason | None], ...]] = (
    _win,
    _open_king,
    _trap,
    _allowed_trap,
    _promotion,
    lambda good, bad: _material(good, bad, WORTH["N"] - WORTH["P"]),
    _waste,
    _takeover,
    _allowed_flip,
    _pawn_run,
    _attack,
    lambda good, bad: _material(good, bad, WORTH["P"]),
    _card_gift,
    _development,
    _traitor_s_approach,
    _spent_card,
)

_CODES: Final[dict[Kind, str]] = {
    "king": "king_open king_gamble allows_trap",
    "attack": "wins traps_king forks attacks_king threatens promotes nears_promotion develops",
    "pieces": "captures captures_free hangs loses_exchange allows_promotion",
    "traitor": "takes_traitor traitor_attacks allows_flip traitor_nears",
    "purchase": "saving_wasted saving_cut skips_saving restocks",
    "card": "skips_gamble idle_card card_pays card_recruits spends_card",
}
KIND_OF: Final = {code: kind for kind, codes in _CODES.items() for code in codes.split()}
