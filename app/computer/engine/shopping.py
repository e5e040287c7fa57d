"""The few ways through the `trade` step that are worth a closer look."""

from functools import lru_cache

from app.rules import KINDS, State
from app.rules.unstable import PIECES_PER_COLOR, PRICES, supply

from .evaluation import Evaluation

# Actions of one player in a row.
Plan = tuple[str, ...]

# More of a kind cannot be dropped before the next chance to buy.
_MOST_OF_A_KIND = 3


def trade_plans(state: State, evaluation: Evaluation) -> list[Plan]:
    """Saving, the best basket, and the traitor with and without the best basket for the rest."""
    color = state.turn
    reserve, money = state.reserves[color], state.money[color]
    # An unlimited supply is no reason to hoard more in the reserve than the box would hold.
    stock = tuple(
        max(0, min(_MOST_OF_A_KIND, supply(state, color, kind), PIECES_PER_COLOR[kind] - held))
        for kind, held in zip(KINDS, reserve, strict=True)
    )
    plans: list[Plan] = [("save",)] if "save" in state.legal else []
    basket = _best_basket(evaluation, reserve, money, stock)[1]
    if basket or not plans:
        plans.append((*basket, "pass"))
    if "flip" in state.legal:
        basket = _best_basket(evaluation, reserve, money - state.traitor_value, stock)[1]
        plans.append(("flip", *basket, "pass"))
    return plans


@lru_cache(maxsize=50_000)
def _best_basket(
    evaluation: Evaluation, reserve: tuple[int, ...], money: int, stock: tuple[int, ...]
) -> tuple[float, Plan]:
    """Among the kinds that `stock` still lists, dearest first."""
    if not stock:
        return evaluation.purse((*reserve, money)), ()
    index = len(stock) - 1
    kind = KINDS[index]
    baskets = []
    for count in range(min(stock[index], money // PRICES[kind]) + 1):
        grown = (*reserve[:index], reserve[index] + count, *reserve[index + 1 :])
        score, rest = _best_basket(evaluation, grown, money - count * PRICES[kind], stock[:index])
        baskets.append((score, (f"buy:{kind}",) * count + rest))
    return max(baskets)
