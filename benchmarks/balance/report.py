"""The figures, charts and tables of the report. Its prose is in page.md."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median

from app.computer.arena.matches import MAX_TURNS
from app.rules import WHITE
from app.rules.unstable import CARDS

from .charts import bar_chart
from .estimates import Estimate, differ, mean, percent
from .facts import HORIZON, Facts

Games = Sequence[Facts]

STANDARD = "standard rules"
_PIECES = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}
_GOODS = {**{f"buy:{letter}": name for letter, name in _PIECES.items()}, "flip": "traitor"}
_CHOICES = {"save": "saving", "roll": "rolling", "draw": "drawing"}
_EFFECTS = (
    "extra move", "knight moves", "pawn steps", "two drops", "takeover",
    "free piece", "seven money", "withdrawal", "two rolls", "shift",
)  # fmt: skip
_CARDS = {card: f"card {card}, {effect}" for card, effect in zip(CARDS, _EFFECTS, strict=True)}
_LENGTHS = ((1, 20), (21, 40), (41, 60), (61, 80), (81, 100), (101, 150), (151, MAX_TURNS))


def white_share(games: Games) -> Estimate:
    winners = [game.winner for game in games if game.winner is not None]
    return percent(winners.count(WHITE), len(winners))


def undecided(games: Games) -> Estimate:
    return percent(sum(game.winner is None for game in games), len(games))


def length(games: Games) -> Estimate:
    return mean([[game.turns] for game in games])


def captures_by(games: Games, captor: str) -> Estimate:
    captors = [game.captor for game in games if game.captor]
    return percent(captors.count(captor), len(captors))


def per_game(games: Games, action: str) -> Estimate:
    return mean([[game.counts[action]] for game in games])


def gain(games: Games, action: str) -> Estimate:
    return mean([game.gains.get(action, []) for game in games], 100)


def share_of_turns(games: Games, *actions: str) -> str:
    count = sum(game.counts[action] for game in games for action in actions)
    return f"{count / sum(game.turns for game in games):.0%}"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _shifts(variants: Mapping[str, Games]) -> str:
    """Each figure under each house rule, in bold where the games in pairs show a difference."""
    # What one game adds to a figure, and the figure's scale.
    figures: dict[str, tuple[Callable[[Facts], Sequence[float]], float]] = {
        "White's wins, % of decided games": (lambda game: [game.winner == WHITE] * bool(game.captor), 100),
        "undecided, %": (lambda game: [game.winner is None], 100),
        "turns, mean": (lambda game: [game.turns], 1),
        "last king taken by the traitor, %": (lambda game: [game.captor == "T"] * bool(game.captor), 100),
    }
    for action, name in _GOODS.items():
        figures[f"{name}: bought per game"] = (_count_of(action), 1)
    for action, name in (_CHOICES | {f"play:{card}": name for card, name in _CARDS.items()}).items():
        figures[f"{name}: points gained"] = (_gains_of(action), 100)
    rows = []
    for label, (values_of, scale) in figures.items():
        standard = [values_of(game) for game in variants[STANDARD]]
        row = [label]
        for games in variants.values():
            values = [values_of(game) for game in games]
            text = f"{mean(values, scale).value:z.1f}".replace("-", "−")
            row.append(f"**{text}**" if differ(standard, values) else text)
        rows.append(row)
    return _table(["", *(name if name == STANDARD else f"`{name}`" for name in variants)], rows)


def _count_of(action: str) -> Callable[[Facts], Sequence[float]]:
    return lambda game: [game.counts[action]]


def _gains_of(action: str) -> Callable[[Facts], Sequence[float]]:
    return lambda game: game.gains.get(action, [])


def write_report(docs: Path, variants: Mapping[str, Games], without: Mapping[str, Sequence[float]]) -> None:
    """`without` holds the points of level 2 against itself when it never saves, rolls or draws."""
    games = variants[STANDARD]
    pooled = [game for each in variants.values() for game in each]
    # The same dice under another rule are not a new experiment, so each seed counts as one game.
    drawn = {
        card: mean(
            [
                [value for game in same for value in game.gains.get(f"card:{card}", [])]
                for same in zip(*variants.values(), strict=True)
            ],
            100,
        )
        for card in CARDS
    }
    abstaining = {action: percent(sum(points), len(points)) for action, points in without.items()}
    charts = {
        "white": bar_chart(
            "White's share of the decided games",
            {name: white_share(each) for name, each in variants.items()},
            "%",
            50,
        ),
        "length": bar_chart(
            "Games by their length in turns, both sides counted",
            {
                f"{low} to {high}": percent(
                    sum(low <= game.turns <= high and game.winner is not None for game in games), len(games)
                )
                for low, high in _LENGTHS
            }
            | {"undecided": undecided(games)},
            "%",
        ),
        "kings": bar_chart(
            "What takes the last king",
            {name: captures_by(games, letter) for letter, name in (_PIECES | {"T": "traitor"}).items()},
            "%",
        ),
        "purchases": bar_chart(
            "Purchases in a game, by both players",
            {name: per_game(games, action) for action, name in _GOODS.items()},
        ),
        "choices": bar_chart(
            "Points of winning chance that one choice gains over passing",
            {name: gain(games, action) for action, name in _CHOICES.items()},
        ),
        "cards": bar_chart(
            "Points that playing a card gains, in any turn in which it is held",
            {name: gain(games, f"play:{card}") for card, name in _CARDS.items()},
        ),
    }
    (docs / "balance").mkdir(parents=True, exist_ok=True)
    for name, chart in charts.items():
        (docs / "balance" / f"{name}.svg").write_text(chart, "utf-8")
    choices = [
        [name, share_of_turns(games, action), abstaining[action].text(1, "%")]
        for action, name in _CHOICES.items()
    ]
    choices += [
        ["buying", share_of_turns(games, "trade"), ""],
        ["playing a card", share_of_turns(games, *(f"play:{card}" for card in CARDS)), ""],
    ]
    cards = [
        [name, _played_share(pooled, card), _gain_when_chosen(pooled, card), drawn[card].text()]
        for card, name in _CARDS.items()
    ]
    page = Path(__file__).with_name("page.md").read_text("utf-8")
    text = page.format(
        games=len(games),
        abstaining_games=len(without["save"]),
        max_turns=MAX_TURNS,
        horizon=HORIZON,
        white=white_share(games).text(1, "%"),
        median=f"{median(game.turns for game in games):.0f}",
        length=length(games).text(),
        undecided=undecided(games).text(1, "%"),
        sold_out=sum(game.sold_out for game in games),
        sold_out_undecided=sum(game.sold_out and game.winner is None for game in games),
        undecided_games=sum(game.winner is None for game in games),
        traitor=captures_by(games, "T").text(1, "%"),
        choices=_table(["choice", "share of turns", "score of a player who never does it"], choices),
        cards=_table(
            [
                "card",
                "played, of those drawn",
                "points, when played",
                f"points, {HORIZON} turns after drawing it",
            ],
            cards,
        ),
        shifts=_shifts(variants),
    )
    (docs / "balance.md").write_text(text, "utf-8")


def _gain_when_chosen(games: Games, card: int) -> str:
    key = f"chose play:{card}"
    return f"{gain(games, key).value:z.1f}" if sum(key in game.gains for game in games) >= 10 else "too rare"


def _played_share(games: Games, card: int) -> str:
    played, drawn = (sum(game.counts[f"{verb}:{card}"] for game in games) for verb in ("play", "card"))
    return f"{played / max(1, drawn):.0%}"
