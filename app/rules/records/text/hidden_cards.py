"""Finds cards for the draws that nobody wrote down, so that all that is shown later fits.

A card that is shown is one known to be in that hand, or else any unknown one of it. The only real choice
comes when the deck runs out: the unknown cards are then known as a whole, but not who holds which. Each
way to share them out is followed. The result is only a proposal, which the rules judge like any record.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple, TypeAlias

from app.rules.model.options import Options
from app.rules.model.state import State
from app.rules.model.supply import cards_except

from .spelling import UNKNOWN_CARD
from .transcript import Entry

_UNKNOWN = 0
# Choices are a linked list of (index of the draw, its card, earlier choices), so guesses can share them.
_Choices: TypeAlias = "tuple[int, int, _Choices] | None"


class _Held(NamedTuple):
    player: int
    # A fresh card has just been drawn by die face 2.
    fresh: bool
    card: int
    # The index is below 0 for a card that was held from the start.
    drawn_at: int


class _Guess(NamedTuple):
    options: Options
    held: tuple[_Held, ...]
    choices: _Choices


def fill_in_cards(start: State, entries: Sequence[Entry]) -> list[str]:
    """Returns the actions with a card for each unknown one, up to the first action that no deal can fit."""
    actions = [entry.action for entry in entries]
    if UNKNOWN_CARD not in actions:
        return actions
    held = (
        _Held(player, False, card, -place)
        for player, hand in enumerate(start.hands)
        for place, card in enumerate(hand, 1)
    )
    guesses, discards = [_Guess(start.options, tuple(held), None)], list(start.discards)
    for index, entry in enumerate(entries):
        verb, _, value = entry.action.partition(":")
        if verb not in ("card", "play", "discard"):
            continue
        card = _UNKNOWN if value == "?" else int(value)
        step = _draw if verb == "card" else _show
        following = [after for guess in guesses if (after := step(guess, entry, index, card, discards))]
        if not following:
            del actions[index + 1 :]
            break
        guesses = following
        if verb != "card":
            discards.append(card)
        elif entry.reshuffles:
            guesses = _distinct(shared for guess in guesses for shared in _share_out(guess, discards))
            discards = []
    choices = _settled(guesses[0], _left(guesses[0], discards)).choices
    while choices:
        index, card, choices = choices
        if index >= 0:
            actions[index] = f"card:{card}"
    return actions


def _left(guess: _Guess, discards: list[int]) -> list[int]:
    """Returns the cards that are in the deck, or held but unknown."""
    known = tuple(held.card for held in guess.held if held.card != _UNKNOWN)
    return cards_except(guess.options, known, tuple(discards))


def _draw(guess: _Guess, entry: Entry, index: int, card: int, discards: list[int]) -> _Guess | None:
    if card != _UNKNOWN and card not in _left(guess, discards):
        return None
    return _Guess(
        guess.options, (*guess.held, _Held(entry.player, entry.of_face_2, card, index)), guess.choices
    )


def _show(guess: _Guess, entry: Entry, _: int, card: int, discards: list[int]) -> _Guess | None:
    hand = [held for held in guess.held if held.player == entry.player and held.fresh == entry.of_face_2]
    fitting = [held for held in hand if held.card == card]
    if not fitting and card in _left(guess, discards):
        fitting = [held for held in hand if held.card == _UNKNOWN]
    if not fitting:
        return None
    rest = tuple(held._replace(fresh=False) for held in guess.held if held != fitting[0])
    return _Guess(guess.options, rest, (fitting[0].drawn_at, card, guess.choices))


def _settled(guess: _Guess, cards: Sequence[int]) -> _Guess:
    """Returns the guess with its unknown cards replaced by the first of `cards`."""
    supply, choices, settled = iter(cards), guess.choices, []
    for held in guess.held:
        card = held.card or next(supply)
        choices = (held.drawn_at, card, choices)
        settled.append(held._replace(card=card))
    return _Guess(guess.options, tuple(settled), choices)


def _share_out(guess: _Guess, discards: list[int]) -> Iterator[_Guess]:
    ordered = guess._replace(held=tuple(sorted(guess.held)))
    holders = [(held.player, held.fresh) for held in ordered.held if held.card == _UNKNOWN]
    sizes = [len(list(group)) for _, group in groupby(holders)]
    return (_settled(ordered, cards) for cards in _splits(_left(guess, discards), sizes))


def _splits(cards: list[int], sizes: list[int]) -> Iterator[tuple[int, ...]]:
    """Yields every way to deal the cards into groups of these sizes, one group after the other."""
    if not sizes:
        yield ()
        return
    for group in sorted(set(combinations(cards, sizes[0]))):
        rest = sorted((Counter(cards) - Counter(group)).elements())
        for others in _splits(rest, sizes[1:]):
            yield group + others


def _distinct(guesses: Iterator[_Guess]) -> list[_Guess]:
    by_hands = {tuple(sorted(held[:3] for held in guess.held)): guess for guess in guesses}
    return list(by_hands.values())
