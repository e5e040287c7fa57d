"""Builds positions for tests, drawn in ASCII or given by square."""

from collections import Counter

from app.rules import Options, apply, from_position

BARE_KINGS = {"e1": "K", "e8": "k"}


def board_of(diagram):
    """Reads eight rows from rank 8 down to rank 1, with dots for empty squares."""
    rows = [line.split() for line in diagram.strip().splitlines()]
    assert [len(row) for row in rows] == [8] * 8, "a diagram has eight rows of eight"
    return {
        f"{file}{8 - down}": letter
        for down, row in enumerate(rows)
        for file, letter in zip("abcdefgh", row, strict=True)
        if letter != "."
    }


def side(money=0, reserve="", captured="", hand=()):
    return {
        "money": money,
        "reserve": dict(Counter(reserve)),
        "captured": dict(Counter(captured)),
        "hand": list(hand),
    }


def position(
    board=BARE_KINGS, *, white=None, black=None, traitor=("d4", "black", 1), discards=(), turn="white"
):
    """Returns a position in the referee's form. `white` and `black` take the arguments of `side`."""
    return {
        "board": board_of(board) if isinstance(board, str) else board,
        "traitor": dict(zip(("at", "owner", "value"), traitor, strict=True)),
        "white": side(**white or {}),
        "black": side(**black or {}),
        "discards": list(discards),
        "turn": turn,
    }


def state_of(board=BARE_KINGS, *, house_rule=None, **details):
    return from_position(position(board, **details), Options(**{house_rule: True} if house_rule else {}))


def after(state, actions):
    for action in actions.split():
        state = apply(state, action)
    return state
