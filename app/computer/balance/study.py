"""Plays the games of a balance report, in which the computer meets itself under each rule set."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from itertools import chain
from typing import Any, Final

from app.computer.arena.matches import Match, play_game
from app.computer.processes import ProcessPool
from app.rules import Options
from app.rules.house_rules import options_text
from app.rules.model.options import NO_HOUSE_RULES

from .facts import Facts, facts_of
from .player import player_name
from .report import Report, report_of

_ABSTAINERS: Final = {"save": "NeverSaves", "roll": "NeverRolls", "draw": "NeverDraws"}


class Study:
    """Plays `games` games per rule set, and with `abstain` half as many for each choice to do without."""

    def __init__(
        self, rule_sets: Sequence[Options], games: int, seed: int, max_turns: int, *, abstain: bool
    ) -> None:
        self._games, self._games_without = games, max(2, games // 2)
        self._standard = standard = Match(player_name(), player_name(), seed, NO_HOUSE_RULES, max_turns)
        self._sets = {
            options_text(each): standard._replace(options=each) for each in (NO_HOUSE_RULES, *rule_sets)
        }
        self._abstainers = {
            choice: standard._replace(first=f"{__package__}.abstainers:{name}")
            for choice, name in _ABSTAINERS.items()
            if abstain
        }

    @property
    def total_games(self) -> int:
        return len(self._sets) * self._games + len(self._abstainers) * self._games_without

    def run(self, processes: int, after_game: Callable[[], object]) -> Report:
        with ProcessPool(processes) as pool:
            # Odd-numbered games are skipped: between equal players each would repeat the game before it.
            facts = {
                rules: [pool.submit(_facts, match, 2 * number) for number in range(self._games)]
                for rules, match in self._sets.items()
            }
            points = {
                choice: [pool.submit(_points, match, number) for number in range(self._games_without)]
                for choice, match in self._abstainers.items()
            }
            games: Iterable[Future[Any]] = chain(*facts.values(), *points.values())
            for game in games:
                game.result()
                after_game()
        return report_of(
            {rules: [game.result() for game in games] for rules, games in facts.items()},
            {choice: [game.result() for game in games] for choice, games in points.items()},
            self._standard.seed,
            self._standard.max_turns,
        )


def _facts(match: Match, number: int) -> Facts:
    return facts_of(match.options, play_game(match, number))


def _points(match: Match, number: int) -> float:
    return play_game(match, number).points
