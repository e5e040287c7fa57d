"""Turns the reviews of a game's turns into the analysis that is stored and answered."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from app.computer.analysis import Mistake, Point, Review, play_in, turning_points
from app.rules import BLACK, WHITE
from app.rules.model.material import COLOR_NAMES, ColorName
from app.rules.records import Record


class Better(TypedDict):
    # The actions begin with the turn.
    actions: list[str]
    gain: float


class AnalysedTurn(TypedDict):
    turn: int
    actions: int
    chance: float
    luck: float
    play: float
    better: NotRequired[Better]


class TurningPoint(TypedDict):
    turn: int
    cause: Literal["luck", "play"]
    change: float


class AnalysedMistake(TypedDict):
    turn: int
    player: ColorName
    at: int
    played: list[str]
    better: list[str]
    then: list[str]
    gain: float


class AnalysedPlayer(TypedDict):
    error_per_turn: float
    luck: float
    result_without_luck: float


class Report(TypedDict, total=False):
    turns: list[AnalysedTurn]
    turning_points: list[TurningPoint]
    mistakes: list[AnalysedMistake]
    players: dict[ColorName, AnalysedPlayer]


def turns_of(record: Record, reviews: Sequence[Review]) -> list[AnalysedTurn]:
    points = [review.point for review in reviews if review.point]
    turns: list[AnalysedTurn] = []
    for review, point, play in zip(reviews, points, play_in(points), strict=False):
        shares = {"chance": round(point.chance, 3), "luck": round(point.luck, 3), "play": round(play, 3)}
        turn = cast(AnalysedTurn, point._asdict() | shares)
        if own := [each for each in review.mistakes if each.player == _player_of(point.turn)]:
            worst = max(own, key=lambda mistake: mistake.gain)
            before = record.actions[turns[-1]["actions"] : worst.at]
            turn["better"] = {"actions": [*before, *worst.better, *worst.then], "gain": round(worst.gain, 3)}
        turns.append(turn)
    return turns


def report_of(record: Record, reviews: Sequence[Review]) -> Report:
    points = [review.point for review in reviews if review.point]
    swings = [swing._asdict() | {"change": round(swing.change, 3)} for swing in turning_points(points)]
    return {
        "turns": turns_of(record, reviews),
        "turning_points": cast(list[TurningPoint], swings),
        "mistakes": [_mistake(mistake) for review in reviews for mistake in review.mistakes],
        "players": {COLOR_NAMES[it]: _player(record, reviews, points, it) for it in (WHITE, BLACK)},
    }


def _player_of(turn: int) -> int:
    return WHITE if turn % 2 else BLACK


def _mistake(mistake: Mistake) -> AnalysedMistake:
    return {
        "turn": mistake.turn,
        "player": COLOR_NAMES[mistake.player],
        "at": mistake.at,
        "played": list(mistake.played),
        "better": list(mistake.better),
        "then": list(mistake.then),
        "gain": round(mistake.gain, 3),
    }


def _player(record: Record, reviews: Sequence[Review], points: Sequence[Point], color: int) -> AnalysedPlayer:
    turns = sum(_player_of(point.turn) == color for point in points[1:])
    own_luck, other_luck = (sum(review.luck[each] for review in reviews) for each in (color, 1 - color))
    white_score = _white_score(record, points[-1])
    score = white_score if color == WHITE else 1 - white_score
    return {
        "error_per_turn": round(sum(review.error[color] for review in reviews) / max(1, turns), 4),
        "luck": round(own_luck, 3),
        "result_without_luck": round(score - own_luck + other_luck, 3),
    }


def _white_score(record: Record, last: Point) -> float:
    """Returns White's points. A game without a result, such as an aborted one, counts as it stood."""
    if record.result and record.result.winner:
        return float(record.result.winner == "white")
    return 0.5 if record.result and record.result.is_draw else last.chance
