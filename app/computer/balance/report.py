"""Computes the figures of a balance report, as the plain data from which its page is made."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median
from typing import Final, TypedDict

from app.rules import KINDS, WHITE
from app.rules.model.material import CARDS

from .estimates import differ, mean, percent
from .facts import HORIZON, Facts
from .player import player_level

# Each figure is a value, followed by its 95% interval if it has one. Figures from too few games are left out.
Figures = dict[str, list[float]]
Games = Sequence[Facts]

GOODS: Final = (*KINDS, "T")
CHOICES: Final = ("save", "roll", "draw")
_LENGTHS: Final = (20, 40, 60, 80, 100, 150)
_LEAST_PLAYS: Final = 10


class RuleSet(TypedDict):
    rules: str
    figures: Figures
    # These figures differ from the standard's at the 99% level.
    differing: list[str]
    # These are the counts of `outcomes_of`, over all decided games.
    outcomes: dict[str, int]


class Report(TypedDict):
    level: int
    games: int
    seed: int
    max_turns: int
    horizon: int
    # The standard rules come first.
    sets: list[RuleSet]
    # The cards' figures pool the games of all sets.
    cards: Figures
    # Holds the scores of the players who do without a choice, under the standard rules. It may be empty.
    without: Figures
    games_without: int


def report_of(
    sets: Mapping[str, Games], without: Mapping[str, Sequence[float]], seed: int, max_turns: int
) -> Report:
    """Builds the report from each set's games on the same seeds, and the abstainers' points in `without`."""
    standard = next(iter(sets.values()))
    return {
        "level": player_level(),
        "games": len(standard),
        "seed": seed,
        "max_turns": max_turns,
        "horizon": HORIZON,
        "sets": [
            {
                "rules": rules,
                "figures": _figures(games, max_turns),
                "differing": _differing(standard, games),
                "outcomes": dict(sorted(sum((game.outcomes for game in games), Counter[str]()).items())),
            }
            for rules, games in sets.items()
        ],
        "cards": _rounded(dict(_card_figures(list(sets.values())))),
        "without": _rounded(
            {choice: percent(sum(points), len(points)) for choice, points in without.items()}
        ),
        "games_without": max(map(len, without.values()), default=0),
    }


def lengths_up_to(max_turns: int) -> list[tuple[int, int]]:
    """Returns the first and last turn of each bar in the chart of game lengths."""
    ends = [*(end for end in _LENGTHS if end < max_turns), max_turns]
    return [(before + 1, end) for before, end in zip([0, *ends], ends, strict=False)]


def _rounded(figures: Mapping[str, Sequence[float] | None]) -> Figures:
    return {name: [round(number, 2) for number in figure] for name, figure in figures.items() if figure}


# A sample returns the values that one game adds to a figure.
_Sample = Callable[[Facts], Sequence[float]]


def _captor(letter: str) -> _Sample:
    return lambda game: [game.captor == letter] if game.captor else []


def _count(action: str) -> _Sample:
    return lambda game: [game.counts[action]]


def _gains(action: str) -> _Sample:
    return lambda game: [100 * gain for gain in game.gains.get(action, [])]


_SHARES: Final[dict[str, _Sample]] = {
    "white": lambda game: [game.winner == WHITE] if game.captor else [],
    "undecided": lambda game: [game.winner is None],
    **{f"captor.{letter}": _captor(letter) for letter in GOODS},
}
_MEANS: Final[dict[str, _Sample]] = {
    "turns": lambda game: [game.turns],
    **{f"bought.{letter}": _count("flip" if letter == "T" else f"buy:{letter}") for letter in GOODS},
    **{f"gain.{choice}": _gains(choice) for choice in CHOICES},
    **{f"gain.{card}": _gains(f"play:{card}") for card in CARDS},
}


def _figures(games: Games, max_turns: int) -> Figures:
    figures: dict[str, Sequence[float] | None] = {}
    for name, sample in _SHARES.items():
        values = [value for game in games for value in sample(game)]
        figures[name] = percent(sum(values), len(values))
    for name, sample in _MEANS.items():
        figures[name] = mean([sample(game) for game in games])
    decided = [game.turns for game in games if game.winner is not None]
    for first, last in lengths_up_to(max_turns):
        figures[f"length.{first}"] = percent(sum(first <= turns <= last for turns in decided), len(games))
    actions = {
        **{choice: [choice] for choice in CHOICES},
        "buy": ["trade"],
        "play": [f"play:{card}" for card in CARDS],
    }
    for choice, counted in actions.items():
        count = sum(game.counts[action] for game in games for action in counted)
        figures[f"share.{choice}"] = [100 * count / sum(game.turns for game in games)]
    figures["median"] = [median(game.turns for game in games)]
    figures["sold_out"] = [sum(game.sold_out for game in games)]
    figures["sold_out_undecided"] = [sum(game.sold_out and game.winner is None for game in games)]
    return _rounded(figures)


def _differing(standard: Games, games: Games) -> list[str]:
    return [
        name
        for name, sample in (_SHARES | _MEANS).items()
        if differ([sample(game) for game in standard], [sample(game) for game in games])
    ]


def _card_figures(sets: list[Games]) -> Iterator[tuple[str, Sequence[float] | None]]:
    pooled = [game for games in sets for game in games]
    for card in CARDS:
        played, drawn = (sum(game.counts[f"{verb}:{card}"] for game in pooled) for verb in ("play", "card"))
        yield f"played.{card}", [100 * played / drawn] if drawn else None
        chosen = [gains for game in pooled if (gains := _gains(f"chose play:{card}")(game))]
        estimate = mean(chosen)
        yield f"chosen.{card}", [estimate.value] if estimate and len(chosen) >= _LEAST_PLAYS else None
        # The same dice under other rules are not a new experiment, so each seed counts as one game.
        by_seed = zip(*sets, strict=True)
        yield (
            f"drawn.{card}",
            mean([[gain for game in same for gain in _gains(f"card:{card}")(game)] for same in by_seed]),
        )
