"""Defines the editions and the house rules. All code that handles house rules reads them from here."""

from typing import Annotated, Final, NamedTuple, get_type_hints

from .material import MAX_MONEY
from .option_kinds import Kind, Number, PerPiece, Point, Switch

# Marks a house rule that only changes the set-up, and so has no effect in a game from a position.
SETUP: Final = "setup"


class Prices(NamedTuple):
    """Holds the price of each kind of piece. The defaults are the standard prices."""

    P: int = 1
    N: int = 3
    B: int = 3
    R: int = 5
    Q: int = 8
    K: int = 12


class Options(NamedTuple):
    """Holds a game's edition and house rules. The defaults are the standard of edition 1.

    The constructor checks nothing; `read_options` does. Stored games hold this tuple by position, so add a
    field only at the end, with a default that changes nothing.
    """

    unlimited_supply: Annotated[bool, Switch()] = False
    drop_counts_as_move: Annotated[bool, Switch()] = False
    optional_drop_on_four: Annotated[bool, Switch()] = False
    edition: int = 1
    flip_instead_of_buying: Annotated[bool, Switch()] = False
    card_one_moves_only: Annotated[bool, Switch()] = False
    card_five_keeps_value: Annotated[bool, Switch()] = False
    card_seven_overflows: Annotated[bool, Switch()] = False
    shifter_promotes: Annotated[bool, Switch()] = False
    traitor_start: Annotated[str, Point(), SETUP] = "d4"
    white_money: Annotated[int, Number(0, MAX_MONEY), SETUP] = 1
    black_money: Annotated[int, Number(0, MAX_MONEY), SETUP] = 2
    saving: Annotated[int, Number(1, 9)] = 3
    prices: Annotated[Prices, PerPiece(1, MAX_MONEY)] = Prices()


# Maps each house rule to its kind, which knows the allowed values.
OPTIONS: Final[dict[str, Kind]] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Options, include_extras=True).items()
    if name != "edition"
}
SETUP_OPTIONS: Final = [
    name for name in OPTIONS if SETUP in get_type_hints(Options, include_extras=True)[name].__metadata__
]
# Every view lists these house rules, and a record of format 1 can hold no others.
FIRST_OPTIONS: Final = Options._fields[:3]


class Edition(NamedTuple):
    """Fixes one reading of the rule sheet. A released edition never changes, so that its games replay."""

    standard: Options
    pieces_per_color: dict[str, int]
    copies_per_card: int
    cards: range


EDITIONS: Final = {1: Edition(Options(), {"P": 16, "N": 4, "B": 4, "R": 4, "Q": 2, "K": 2}, 4, range(1, 11))}
# New games are played under this edition.
EDITION: Final = 1
NO_HOUSE_RULES: Final = EDITIONS[EDITION].standard
