"""Follows typed turns through the rules, and adds what a person leaves out: passes, and unseen cards.

Which cards are held changes no decision that is asked, only how many are. So this runs blind, with any
cards at all, and leaves the real ones to `hidden_cards`.
"""

from typing import NamedTuple

from app.rules.engine.decisions import settle
from app.rules.engine.play import apply
from app.rules.engine.refusals import IllegalAction, Param, explain
from app.rules.model.draft import Draft
from app.rules.model.material import ACTOR_NAMES
from app.rules.model.state import Cards, State
from app.rules.records.errors import Place, RecordError
from app.rules.records.record import MAX_ACTIONS

from .spelling import UNKNOWN_CARD


class TurnLine(NamedTuple):
    line: int
    number: int | None
    color: str | None
    words: list[str]


class Entry(NamedTuple):
    action: str
    line: int
    player: int
    # Die face 2 draws two cards, and its discard must be one of those two.
    of_face_2: bool
    reshuffles: bool


class Transcript:
    """Collects the actions of typed turns. With `exact`, nothing may be left out."""

    def __init__(self, start: State, *, exact: bool) -> None:
        self.entries: list[Entry] = []
        self._state = start
        self._has_deal = start.decision == "card"
        self._exact = exact
        self._line = 0
        # The current line tells this turn, which is 0 during the deal.
        self._turn = 0
        # A numbering says how many turns share a number, and which turn is the first of number 1. Turns may
        # be numbered one by one, or in pairs as in chess. If Black begins, that turn may be called 1 or 2.
        self._numberings = [(1, 1), (2, 1), (1, start.turn_number)]

    def follow(self, lines: list[TurnLine]) -> RecordError | None:
        """Fills `entries` as far as the lines can be followed, and returns what stopped it."""
        numbered = any(line.number for line in lines)
        try:
            for line in lines:
                is_deal = (
                    self._has_deal and not self._turn and not line.number and all(map(_is_card, line.words))
                )
                continues = numbered and line.number is None and line.color is None and self._turn_is_open
                if not is_deal and not continues:
                    self._begin_turn(line)
                self._line = line.line
                for position, word in enumerate(line.words, 1):
                    self._place(word, is_last=position == len(line.words))
            self._draw_unseen_cards()
        except RecordError as flaw:
            return flaw
        return None

    @property
    def _turn_is_open(self) -> bool:
        return self._state.winner is None and self._state.turn_number == self._turn

    def _begin_turn(self, line: TurnLine) -> None:
        while self._turn_is_open:
            if not self._imply_one():
                last = self.entries[-1].action if self.entries else None
                place = Place(self._line, self._turn, len(self.entries) - 1, last)
                raise RecordError("turn_unfinished", place, decision=str(self._state.decision))
        self._line, self._turn = line.line, self._state.turn_number
        first = line.words[0] if line.words else None
        if self._state.winner is not None:
            raise self._fault("game_over", first)
        if line.number is not None:
            fitting = [
                (per, one) for per, one in self._numberings if line.number == (self._turn - one) // per + 1
            ]
            if not fitting:
                raise self._fault("wrong_number", first, number=line.number)
            self._numberings = fitting
        if line.color not in (None, player := ACTOR_NAMES[self._state.turn]):
            raise self._fault("wrong_player", first, player=player)

    def _place(self, word: str, *, is_last: bool) -> None:
        if word == UNKNOWN_CARD and self._exact:
            raise self._fault("card_unknown", word)
        if not _is_card(word):
            self._draw_unseen_cards()
        if word == "pass" and not self._exact and self._is_needless_pass(is_last):
            return
        if self._turn and self._state.turn_number != self._turn:
            refusal = explain(self._state, word)
            raise self._fault("not_an_action" if refusal.reason == "not_an_action" else "turn_over", word)
        before, count = self._state, len(self.entries)
        while refusal_now := self._try(word):
            if refusal_now.reason != "wrong_decision":
                raise self._fault(refusal_now.reason, word, **refusal_now.params)
            if word.startswith("die:") and "roll" in self._state.legal and not self._exact:
                self._try("roll")
            elif not self._imply_one() or self._state.turn_number != before.turn_number:
                self._state = before
                del self.entries[count:]
                raise self._fault("wrong_decision", word, decision=str(before.decision))

    def _is_needless_pass(self, is_last: bool) -> bool:
        """Says whether the rules did not ask for this pass, as when somebody passes buying with no money."""
        state = self._state
        if not self._turn_is_open or state.decision == "die":
            return state.winner is None
        return not is_last and "pass" in state.legal and apply(state, "pass").turn_number != self._turn

    def _imply_one(self) -> bool:
        implied = UNKNOWN_CARD if self._state.decision == "card" else "pass"
        return not self._exact and self._try(implied) is None

    def _draw_unseen_cards(self) -> None:
        while self._state.decision == "card" and self._turn and self._imply_one():
            pass

    def _try(self, action: str) -> IllegalAction | None:
        before = self._state
        try:
            self._state = _apply_blind(before, action)
        except IllegalAction as refusal:
            return refusal
        if len(self.entries) == MAX_ACTIONS:
            raise self._fault("too_many_actions", action, limit=MAX_ACTIONS)
        task = before.pending[-1]
        reshuffles = bool(before.discards) and not self._state.discards
        self.entries.append(Entry(action, self._line, task.player, task.die == 2, reshuffles))
        return None

    def _fault(self, reason: str, action: str | None, /, **params: Param) -> RecordError:
        return RecordError(reason, Place(self._line, self._turn or 1, len(self.entries), action), **params)


def _is_card(word: str) -> bool:
    return word.startswith("card:")


def _apply_blind(state: State, action: str) -> State:
    """Applies the action as if any card could be drawn, played or discarded."""
    stand_in = "card:1" if action == UNKNOWN_CARD else action
    if stand_in in state.legal:
        return apply(state, stand_in)
    refusal = explain(state, stand_in)
    if refusal.reason not in ("card_not_in_deck", "card_not_in_hand", "card_not_drawn"):
        raise refusal
    if state.decision != "gamble":
        return apply(state, state.legal[0])
    if not (hand := state.hands[state.turn]):
        raise refusal
    return apply(_with_cards_swapped(state, hand[0], int(action.partition(":")[2])), action)


def _with_cards_swapped(state: State, one: int, other: int) -> State:
    def swapped(cards: Cards) -> Cards:
        return tuple(sorted({one: other, other: one}.get(card, card) for card in cards))

    hands = (swapped(state.hands[0]), swapped(state.hands[1]))
    return settle(Draft(state._replace(hands=hands, discards=swapped(state.discards))))
