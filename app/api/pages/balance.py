"""Renders a balance report: on the site for the standard rules, and as a file for any others."""

import json
from collections.abc import Sequence
from functools import lru_cache, partial
from importlib.resources import files
from typing import Any, Final, NamedTuple

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.api.frontend.assets import FILES, style_sheet_name
from app.api.frontend.rendering import render, templates
from app.api.frontend.words import language_of
from app.computer.balance.outcomes import win_rate
from app.computer.balance.report import CHOICES, GOODS, Report, RuleSet, lengths_up_to
from app.rules.model.material import CARDS
from app.words import WORDS, number_text, translate

router = APIRouter(include_in_schema=False)

# docs/players/balance.md has the command that produces this report.
STANDARD_REPORT: Final[Report] = json.loads(
    files("app.computer.balance").joinpath("standard.json").read_bytes()
)
# These are the style sheets of the report's page on the site.
_STYLES: Final = (style_sheet_name("css/base/theme.css", "css/base/frame.css"), "css/pages/balance.css")
_HOUSE_RULES_SHOWN: Final = 30


class Bar(NamedTuple):
    """A bar's places are percentages of the chart's width, so that text keeps its size on a phone."""

    label: str
    set_index: int
    figure: Sequence[float]
    value: float
    low: float
    high: float


class Chart(NamedTuple):
    bars: list[Bar]
    zero: float
    mark: float | None


@router.get("/balance")
async def balance_page(request: Request) -> Response:
    counts = await request.app.state.played_here.counts()
    report = _site_report(language_of(request), frozenset(counts.items()))
    return render(request, "balance/site.html", {"report": report})


@lru_cache(maxsize=len(WORDS))
def _site_report(language: str, counts: frozenset[tuple[str, int]]) -> Markup:
    context = _context(STANDARD_REPORT, language)
    context |= _people_context(dict(counts), context, language) | {"t": partial(translate, language)}
    return Markup(templates.get_template("balance/report.html").render(context, language=language))


def _people_context(counts: dict[str, int], context: dict[str, Any], language: str) -> dict[str, Any]:
    """Sets the results of people's games beside the computer's, which has played some house rules too."""
    standard, *others = STANDARD_REPORT["sets"]
    computers = standard["outcomes"] | {
        f"{prefix}rule.{each['rules']}": each["outcomes"][f"{prefix}white"]
        for each in others
        for prefix in ("", "won.")
    }
    rules = sorted(
        (name for name in computers | counts if name.startswith("rule.")),
        key=lambda name: (-counts.get(name, 0), name),
    )
    colors = {"white": translate(language, "color.white")}
    firsts = {
        f"first.{name.partition('.')[2]}": label for name, label in context["rows"]["purchases"].items()
    }
    return {
        "win_rate": win_rate,
        "counts": {"people": counts, "computer": computers},
        "comparisons": {
            "color": colors,
            "first": firsts,
            "played": {f"played.{card}": name for card, name in context["card_names"].items()},
            "rule": {
                name: _name_of(name.removeprefix("rule."), language) for name in rules[:_HOUSE_RULES_SHOWN]
            },
        },
    }


def page_for_a_file(report: Report, language: str) -> str:
    """Renders the report as HTML that needs no other file and no script."""
    page = {
        "language": language,
        "t": partial(translate, language),
        "css": Markup("".join(FILES[name].decode() for name in _STYLES)),
    }
    return templates.get_template("balance/file.html").render(page | _context(report, language))


def _context(report: Report, language: str) -> dict[str, Any]:
    t = partial(translate, language)

    def number(value: float, digits: int = 1) -> str:
        # A value that rounds to zero loses its sign.
        return number_text(language, round(value, digits) or 0, digits).replace("-", "−")

    goods = {letter: t("balance.traitor") if letter == "T" else t(f"piece.{letter}") for letter in GOODS}
    cards = {card: f"{card}\N{NO-BREAK SPACE}{t(f'card.{card}.name')}" for card in CARDS}
    lengths = {f"length.{first}": f"{first}–{last}" for first, last in lengths_up_to(report["max_turns"])}
    return {
        "report": report,
        "names": [_name_of(each["rules"], language) for each in report["sets"]],
        "number": number,
        "chart_of": partial(_chart, report["sets"]),
        "card_names": cards,
        # Each chart maps the names of its figures to their labels.
        "rows": {
            "length": lengths | {"undecided": t("balance.undecided")},
            "kings": {f"captor.{letter}": name for letter, name in goods.items()},
            "purchases": {f"bought.{letter}": name for letter, name in goods.items()},
            "choices": {f"gain.{choice}": t(f"balance.choice.{choice}") for choice in CHOICES},
            "cards": {f"gain.{card}": name for card, name in cards.items()},
        },
    }


def _name_of(rules: str, language: str) -> str:
    """Names a single house rule in words, and any other set of rules by the text that the command takes."""
    name, equals, value = rules.partition("=")
    if equals and "," not in value and f"option.{name}.name" in WORDS[language]:
        return f"{translate(language, f'option.{name}.name')}: {value}"
    return WORDS[language].get(f"option.{rules}.name" if rules else "balance.standard", rules)


def _chart(sets: Sequence[RuleSet], labels: dict[str, str], mark: float | None = None) -> Chart:
    found = [
        (label, index, each["figures"][name])
        for name, label in labels.items()
        for index, each in enumerate(sets)
        if name in each["figures"]
    ]
    ends = [0, mark or 0, *(number for _, _, figure in found for number in figure)]

    def place(value: float) -> float:
        return round(1 + 98 * (value - min(ends)) / (max(ends) - min(ends) or 1), 2)

    bars = [Bar(label, index, figure, *map(place, figure)) for label, index, figure in found]
    return Chart(bars, place(0), mark and place(mark))
