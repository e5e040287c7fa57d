"""Searches the rest of a turn by expectimax, and plays it out with the rules themselves."""

from statistics import fmean
from typing import Final

from app.rules import WHITE, State, apply, chance_outcomes
from app.rules.model.notation import ACTIONS

from .evaluation import WON, chance_of, tuned
from .position import MONEY, played_action, position_of
from .search import Search
from .trades import Plan, trade_plans

ON_THE_BOARD: Final = frozenset({"move", "extra_move", "knight_move", "pawn_move", "drop", "shift"})


def carried_out(state: State, plan: Plan) -> State:
    """Plays a plan, without its closing `pass` if the rules have already ended the trade."""
    decision = state.decision
    for action in plan:
        if state.decision == decision:
            state = apply(state, action)
    return state


class Turn:
    """Values the states of one turn, for one player.

    Each decision follows its `width` most promising plans. Where the turn ends, the search goes on
    for `depth` moves; with None the static score is used.
    """

    def __init__(self, search: Search, state: State, player: int, depth: int | None, width: int) -> None:
        self.search, self.player, self.depth, self.width = search, player, depth, width
        self.number, self._next_mover = state.turn_number, 1 - state.turn
        self._search_gains: dict[object, float] = {}
        self._rankings: dict[object, list[Plan]] = {}

    def chance(self, state: State) -> float:
        """Returns the probability that the player wins, if both sides choose well from here."""
        if state.winner is not None:
            return float(state.winner == self.player)
        if state.turn_number != self.number:
            return chance_of(self.score(state, self.depth))
        if state.decision == "die":
            return fmean(self.chance(apply(state, face)) for face in state.legal)
        if state.decision == "card":
            return self.chance(apply(state, self._typical_card(state)))
        plans = self.plans(state)
        if state.decision != "gamble":
            plans = plans[: self.width]
        chances = [self.chance(carried_out(state, plan)) for plan in plans]
        if state.decision in ON_THE_BOARD and "pass" in state.legal and chances[0] < chance_of(1 - WON):
            chances.append(self.chance(apply(state, "pass")))
        return max(chances) if state.actor == self.player else min(chances)

    def score(self, state: State, depth: int | None = None) -> float:
        """Returns the player's score as if the turn ended now."""
        position = position_of(state, self._next_mover)
        score = self.search.static_score(position)
        if abs(score) < WON:
            if depth is not None:
                # What a search adds hardly depends on the money, in which most outcomes of a turn differ.
                key = (depth, position.us[:MONEY], position.them[:MONEY], state.traitor, state.traitor_owner)
                if key not in self._search_gains:
                    self._search_gains[key] = self.search.score(position, depth) - score
                score += self._search_gains[key]
            white, black = map(self.search.evaluation.hand, state.hands)
            score += white - black if self._next_mover == WHITE else black - white
        return score if self._next_mover == self.player else -score

    def plans(self, state: State) -> list[Plan]:
        """Lists the actor's plans, the most promising first."""
        if state.decision in ON_THE_BOARD:
            key = (state.board, state.traitor, state.traitor_owner, state.legal)
            if key not in self._rankings:
                self._rankings[key] = [(action,) for _, action in scored_actions(self.search, state)]
            return self._rankings[key]
        if state.decision == "gamble":
            # A roll never harms its player, so passing is left out.
            return [(action,) for action in state.legal if action != "pass"]
        if state.decision == "bonus_card":
            return [("draw",)]
        if state.decision == "trade":
            plans = trade_plans(state, self.search.evaluation)
        else:
            plans = [(action,) for action in state.legal]
        if len(plans) == 1:
            return plans
        is_own = state.actor == self.player
        return sorted(plans, key=lambda plan: self.score(carried_out(state, plan)), reverse=is_own)

    def _typical_card(self, state: State) -> str:
        """Picks one card to stand for any draw: an average one, or for die face 2 the better of two."""
        worth = self.search.evaluation.cards
        deck = sorted((worth[ACTIONS[card].number], card) for card in chance_outcomes(state))
        share = 2 if state.pending[-1].die == 2 else 1
        usual = fmean(
            [value for value, _ in deck], [(rank + 0.5) ** (share - 1) for rank in range(len(deck))]
        )
        return min(deck, key=lambda card: abs(card[0] - usual))[1]


def scored_actions(search: Search, state: State) -> list[tuple[float, str]]:
    """Lists the actions of a decision on the board with the static score after each, the best first."""
    position = position_of(state, state.turn)
    scored = [(-search.static_score(played_action(position, action)), action) for action in state.legal]
    return sorted(scored, reverse=True)


def estimated_chance(state: State, player: int) -> float:
    """Estimates the player's winning chance after the move that looks best and the rest of that turn."""
    search = Search(tuned(state.options))
    if state.decision == "move":
        state = apply(state, scored_actions(search, state)[0][1])
    return Turn(search, state, player, depth=1, width=1).chance(state)
