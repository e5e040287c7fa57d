"""Computes what the actor's browser needs beyond the legal actions, so that it decides no rules itself."""

from typing import TypedDict

from .engine.decisions import next_in_turn
from .engine.effects import start_card_effect
from .engine.play import apply
from .engine.refusals import Blocked, explain_off_board
from .model.draft import Draft
from .model.material import KINDS, MAX_MONEY
from .model.notation import ACTIONS
from .model.state import State
from .threats import last_king_is_open

_ALWAYS_SHOWN = {"trade": (*(f"buy:{kind}" for kind in KINDS), "flip", "save"), "gamble": ("draw",)}


class CardPreview(TypedDict, total=False):
    """Says what playing a card would do at once: ask a decision, change money or the traitor, or nothing."""

    decision: str
    money: int
    opponent_money: int
    traitor: int
    idle: bool


class RulesHints(TypedDict, total=False):
    blocked: dict[str, Blocked]
    # Saving would lose this much to the limit on money.
    save_loses: int
    cards: dict[str, CardPreview]
    # These list the third step's actions, which a browser may offer in one press with `save`, or with `pass`
    # after a purchase.
    after_save: list[str]
    after_pass: list[str]
    # The player's only king is open to capture.
    last_king_open: bool


def hints_for(state: State) -> RulesHints:
    task = state.pending[-1]
    hints: RulesHints = {"last_king_open": True} if last_king_is_open(state, task.player) else {}
    if task.decision not in _ALWAYS_SHOWN:
        return hints
    if blocked := {
        action: explain_off_board(state, task.player, ACTIONS[action])
        for action in _ALWAYS_SHOWN[task.decision]
        if action not in state.legal
    }:
        hints["blocked"] = blocked
    if "save" in state.legal:
        if (lost := state.money[task.player] + state.options.saving - MAX_MONEY) > 0:
            hints["save_loses"] = lost
        state = apply(state, "save")
        hints["after_save"] = list(state.legal)
    elif task.decision == "trade":
        state = apply(state, "pass")
        hints["after_pass"] = list(state.legal)
    if hand := state.hands[task.player]:
        hints["cards"] = {str(card): preview_of(state, card) for card in hand}
    return hints


def preview_of(state: State, card: int) -> CardPreview:
    """Previews a card. This reveals nothing, as no card's immediate effect depends on the other hand."""
    after = Draft(state)
    after.pending.pop()
    start_card_effect(after, state.turn, card)
    preview: CardPreview = {}
    if next_in_turn(after):
        preview["decision"] = after.pending[-1].decision
    if gain := after.money[state.turn] - state.money[state.turn]:
        preview["money"] = gain
    if loss := after.money[1 - state.turn] - state.money[1 - state.turn]:
        preview["opponent_money"] = loss
    if (after.traitor_owner, after.traitor_value) != (state.traitor_owner, state.traitor_value):
        preview["traitor"] = after.traitor_value
    return preview or {"idle": True}
