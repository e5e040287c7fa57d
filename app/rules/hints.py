"""What the actor's browser needs beyond the legal actions, so that it decides no rules itself."""

from typing import Any

from .engine.decisions import next_in_turn
from .engine.draft import Draft
from .engine.effects import start_card_effect
from .engine.refusals import explain
from .model.material import KINDS, MAX_MONEY, SAVING
from .model.state import State

_ALWAYS_SHOWN = {"trade": (*(f"buy:{kind}" for kind in KINDS), "flip", "save"), "gamble": ("draw",)}


def hints_for(state: State) -> dict[str, Any]:
    task = state.pending[-1]
    hints: dict[str, Any] = {}
    blocked = {}
    for action in _ALWAYS_SHOWN.get(task.decision, ()):
        if action not in state.legal:
            refusal = explain(state, action)
            blocked[action] = {"reason": refusal.reason, "params": refusal.params}
    if blocked:
        hints["blocked"] = blocked
    if "save" in state.legal and (lost := state.money[task.player] + SAVING - MAX_MONEY) > 0:
        hints["save_loses"] = lost
    if task.decision == "gamble" and state.hands[task.player]:
        hints["cards"] = {str(card): _preview(state, card) for card in state.hands[task.player]}
    return hints


def _preview(state: State, card: int) -> dict[str, Any]:
    """No card's first effect depends on the other hand."""
    after = Draft(state)
    after.pending.pop()
    start_card_effect(after, state.turn, card)
    preview: dict[str, Any] = {}
    if next_in_turn(after):
        preview["decision"] = after.pending[-1].decision
    if gain := after.money[state.turn] - state.money[state.turn]:
        preview["money"] = gain
    if (after.traitor_owner, after.traitor_value) != (state.traitor_owner, state.traitor_value):
        preview["traitor"] = after.traitor_value
    return preview or {"idle": True}
