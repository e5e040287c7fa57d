"""Starts the effects of the six die faces and the ten cards."""

from typing import Final

from app.rules.model.draft import Draft
from app.rules.model.material import MAX_HAND
from app.rules.model.state import Task
from app.rules.model.supply import supply

from .decisions import PAWN_MOVES_OF_CARD_3

# These cards only ask their player a decision. The number says how many parts the decision has.
_CARD_DECISIONS: Final = {
    1: ("extra_move", 0),
    2: ("knight_move", 2),
    3: ("pawn_move", PAWN_MOVES_OF_CARD_3),
    4: ("drop", 2),
    6: ("take", 0),
    10: ("shift", 0),
}


def start_die_effect(draft: Draft, rolled: Task, face: int) -> None:
    player, opponent = rolled.player, 1 - rolled.player

    def ask(decision: str, color: int = player, *, fewer_choices: bool = False) -> None:
        draft.pending.append(Task(decision, color, rolled.card, face, 0, fewer_choices))

    match face:
        case 1:
            ask("extra_move")
        case 2 if len(draft.hands[player]) == MAX_HAND:
            draft.add_money(player, 2)
        case 2:
            for decision in ("discard", "card", "card"):
                ask(decision)
        case 3:
            draft.add_money_with_overflow(player, 3)
        case 4 if any(draft.reserves[player]):
            ask("drop", fewer_choices=not draft.options.optional_drop_on_four)
        case 4 if supply(draft, player, "P"):
            draft.add_to_reserve(player, "P", 1)
            ask("drop")
        case 5 if draft.hands[opponent]:
            ask("discard", opponent)
        case 5:
            ask("bonus_card")
        case 6 if draft.traitor_owner == player:
            draft.add_money(player, 1)
            draft.add_money(opponent, -1)
        case 6:
            draft.take_over(player)


def start_card_effect(draft: Draft, player: int, card: int) -> None:
    match card:
        case 5 if draft.traitor_owner == player and draft.options.card_five_keeps_value:
            pass
        case 5:
            draft.take_over(player)
        case 7 if draft.options.card_seven_overflows:
            draft.add_money_with_overflow(player, 7)
        case 7:
            draft.add_money(player, 7)
        case 8:
            draft.pending.append(Task("withdraw", 1 - player, card))
        case 9:
            draft.pending += [Task("die", player, card)] * 2
        case _:
            decision, parts = _CARD_DECISIONS[card]
            draft.pending.append(Task(decision, player, card, left=parts))
