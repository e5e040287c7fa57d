"""Picks the few ways through the `trade` step that the search compares."""

from functools import lru_cache

from app.rules import KINDS, Prices, State
from app.rules.model.options import EDITIONS
from app.rules.model.supply import supply

from .evaluation import Evaluation

# A plan is a run of actions by one player.
Plan = tuple[str, ...]

# More of a kind cannot be dropped before the next chance to buy.
_MOST_OF_A_KIND = 3


def trade_plans(state: State, evaluation: Evaluation) -> list[Plan]:
    """Returns up to three plans: saving, the best purchases, and a flip followed by the best purchases."""
    color = state.turn
    reserve, money = state.reserves[color], state.money[color]
    prices, in_the_box = state.options.prices, EDITIONS[state.options.edition].pieces_per_color
    # An unlimited supply is no reason to hoard more in the reserve than the box would hold.
    stock = tuple(
        max(0, min(_MOST_OF_A_KIND, supply(state, color, kind), in_the_box[kind] - held))
        for kind, held in zip(KINDS, reserve, strict=True)
    )
    plans: list[Plan] = [("save",)] if "save" in state.legal else []
    purchases = _best_purchases(evaluation, prices, reserve, money, stock)[1]
    if purchases or not plans:
        plans.append((*purchases, "pass"))
    if "flip" in state.legal and state.options.flip_instead_of_buying:
        plans.append(("flip",))
    elif "flip" in state.legal:
        purchases = _best_purchases(evaluation, prices, reserve, money - state.traitor_value, stock)[1]
        plans.append(("flip", *purchases, "pass"))
    return plans


@lru_cache(maxsize=50_000)
def _best_purchases(
    evaluation: Evaluation, prices: Prices, reserve: tuple[int, ...], money: int, stock: tuple[int, ...]
) -> tuple[float, Plan]:
    """Returns the best score and its purchases, dearest first. `stock` limits the kinds still to decide."""
    if not stock:
        return evaluation.holdings((*reserve, money)), ()
    index = len(stock) - 1
    kind = KINDS[index]
    choices = []
    for count in range(min(stock[index], money // prices[index]) + 1):
        grown = (*reserve[:index], reserve[index] + count, *reserve[index + 1 :])
        score, rest = _best_purchases(evaluation, prices, grown, money - count * prices[index], stock[:index])
        choices.append((score, (f"buy:{kind}",) * count + rest))
    return max(choices)
