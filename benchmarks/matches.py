"""Plays long matches that can be interrupted, by keeping each finished game in a file."""

import argparse
import hashlib
import json
from pathlib import Path

from tqdm import tqdm

from app.computer.arena.matches import Match, Outcome, play_match
from app.computer.processes import usable_cores


def match_parser(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=games, help=f"in each match (default: {games})")
    parser.add_argument("--processes", type=int, default=usable_cores())
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FOLDER",
        help="keep the games there and resume; empty it when a player changes",
    )
    return parser


def play_or_resume(match: Match, numbers: range, processes: int, folder: Path | None) -> list[Outcome]:
    known: dict[int, Outcome] = {}
    path = folder / f"{hashlib.sha256(repr(match).encode()).hexdigest()[:12]}.jsonl" if folder else None
    if path and path.exists():
        outcomes = (Outcome(*json.loads(line)) for line in path.read_text().splitlines())
        known = {outcome.number: outcome for outcome in outcomes}
    missing = [number for number in numbers if number not in known]
    played = play_match(match, missing, processes)
    for outcome in tqdm(played, f"{match.first} against {match.second}", len(missing), False, disable=None):
        known[outcome.number] = outcome
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a") as file:
                file.write(json.dumps(outcome) + "\n")
    return [known[number] for number in numbers]
