"""Turns the reviews of a game's turns into the analysis that is stored and answered."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from app.computer.analysis import STEPS, SWING, Gamble, Mistake, Point, Review, play_in, turning_points
from app.rules import BLACK, WHITE
from app.rules.coaching.reasons import Reason
from app.rules.model.material import COLOR_NAMES, COLORS, ColorName
from app.rules.records import Record


class Better(TypedDict):
    # The actions begin with the turn.
    actions: list[str]
    gain: float


class AnalysedGamble(TypedDict):
    player: ColorName
    at: int
    outcome: str
    # These outcomes were about as lucky or unlucky. With `for_the_king`, they are those that saved it.
    like: list[str]
    odds: float
    for_the_king: bool


class AnalysedTurn(TypedDict):
    turn: int
    actions: int
    chance: float
    luck: float
    play: float
    better: NotRequired[Better]
    # Only a turn with much luck names its gamble.
    gamble: NotRequired[AnalysedGamble]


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
    reason: NotRequired[Reason]


class AnalysedPlayer(TypedDict):
    error_per_turn: float
    # This splits the error per turn into `move`, `trade` and `gamble`.
    error_by_step: NotRequired[dict[str, float]]
    luck: float
    result_without_luck: float


class Decided(TypedDict):
    # The cause is `result` if the loser resigned or ran out of time before the board had decided.
    cause: Literal["play", "luck", "result"]
    turn: int
    # No single turn decided the game. The winner was ahead from this turn on.
    gradual: NotRequired[bool]


class Report(TypedDict, total=False):
    # Only a game with a winner has this.
    decided: Decided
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
        if review.gamble and abs(point.luck) >= SWING:
            turn["gamble"] = _gamble(review.gamble)
        turns.append(turn)
    return turns


def report_of(record: Record, reviews: Sequence[Review]) -> Report:
    points = [review.point for review in reviews if review.point]
    swings = [swing._asdict() | {"change": round(swing.change, 3)} for swing in turning_points(points)]
    report: Report = {
        "turns": turns_of(record, reviews),
        "turning_points": cast(list[TurningPoint], swings),
        "mistakes": [_mistake(mistake) for review in reviews for mistake in review.mistakes],
        "players": {COLOR_NAMES[it]: _player(record, reviews, points, it) for it in (WHITE, BLACK)},
    }
    if record.result and record.result.winner:
        report["decided"] = decided(
            points, [it for each in reviews for it in each.mistakes], COLORS[record.result.winner]
        )
    return report


def decided(points: Sequence[Point], mistakes: Sequence[Mistake], winner: int) -> Decided:
    """Finds the mistake or the stroke of luck that gave the winner most of what they never lost again."""
    sign = 1 if winner == WHITE else -1
    leads = [sign * (point.chance - 0.5) for point in points]
    if leads[-1] < SWING:
        return {"cause": "result", "turn": points[-1].turn}
    lasting = {it.turn: min(leads[at:]) - (leads[at - 1] if at else 0) for at, it in enumerate(points)}
    swings = [(it.gain, Decided(cause="play", turn=it.turn)) for it in mistakes if it.player != winner]
    swings += [(sign * it.luck, Decided(cause="luck", turn=it.turn)) for it in points]
    kept = [(min(size, lasting.get(swing["turn"], 0)), swing) for size, swing in swings]
    size, largest = max(kept, key=lambda each: each[0])
    if size >= SWING:
        return largest
    first = 1 + max((at for at, lead in enumerate(leads) if lead <= 0), default=-1)
    luck, play = sum(it.luck for it in points[first:]), sum(play_in(points)[first:])
    cause: Literal["luck", "play"] = "luck" if sign * luck > sign * play else "play"
    return {"cause": cause, "turn": max(1, points[first].turn), "gradual": True}


def _gamble(gamble: Gamble) -> AnalysedGamble:
    return {
        "player": COLOR_NAMES[gamble.player],
        "at": gamble.at,
        "outcome": gamble.outcome,
        "like": list(gamble.like),
        "odds": round(gamble.odds, 3),
        "for_the_king": gamble.is_for_the_king,
    }


def is_outdated(report: Report) -> bool:
    """Checks whether release 1.1.0 made the report, which then lacks the reasons and the errors by step."""
    return any("error_by_step" not in player for player in report["players"].values())


def _player_of(turn: int) -> int:
    return WHITE if turn % 2 else BLACK


def _mistake(mistake: Mistake) -> AnalysedMistake:
    analysed: AnalysedMistake = {
        "turn": mistake.turn,
        "player": COLOR_NAMES[mistake.player],
        "at": mistake.at,
        "played": list(mistake.played),
        "better": list(mistake.better),
        "then": list(mistake.then),
        "gain": round(mistake.gain, 3),
    }
    return analysed | {"reason": mistake.reason} if mistake.reason else analysed


def _player(record: Record, reviews: Sequence[Review], points: Sequence[Point], color: int) -> AnalysedPlayer:
    turns = sum(_player_of(point.turn) == color for point in points[1:])
    own_luck, other_luck = (sum(review.luck[each] for review in reviews) for each in (color, 1 - color))
    white_score = _white_score(record, points[-1])
    score = white_score if color == WHITE else 1 - white_score
    errors = {step: sum(review.error[color][step] for review in reviews) / max(1, turns) for step in STEPS}
    return {
        "error_per_turn": round(sum(errors.values()), 4),
        "error_by_step": {step: round(error, 4) for step, error in errors.items()},
        "luck": round(own_luck, 3),
        "result_without_luck": round(score - own_luck + other_luck, 3),
    }


def _white_score(record: Record, last: Point) -> float:
    """Returns White's points. A game without a result, such as an aborted one, counts as it stood."""
    if record.result and record.result.winner:
        return float(record.result.winner == "white")
    return 0.5 if record.result and record.result.is_draw else last.chance
