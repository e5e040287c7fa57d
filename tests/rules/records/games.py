"""Makes random games, as the records that a server would write."""

import hashlib
import json
import random

from app.rules import ACTOR_NAMES, CHANCE, Options, apply, commitment_of, options_to_json, seeded_chance
from app.rules.positions.json_form import first_state
from app.rules.records import read_record, verify

ENTROPY = {"white": "x7", "black": "Q2"}


def seed_of(number):
    return hashlib.sha256(str(number).encode()).hexdigest()


def random_record(number, *, turns=40, options=None, peaceful=False, position=None):
    """A `peaceful` game captures nothing and uses many cards, so that its deck runs out."""
    options = options or Options()
    chooser, seed, state = random.Random(number), seed_of(number), first_state(options, position)
    actions, chances = [], 0
    while state.winner is None and (state.turn_number <= turns or state.actor == CHANCE):
        if state.actor == CHANCE:
            action = seeded_chance(state, seed, tuple(ENTROPY.values()), chances)
            chances += 1
        elif peaceful and state.decision == "move":
            action = "pass"
        else:
            action = chooser.choice([*state.legal, *(a for a in state.legal if a != "pass")])
        actions.append(action)
        state = apply(state, action)
    result = {"winner": "white", "reason": "resignation"}
    if state.winner is not None:
        result = {"winner": ACTOR_NAMES[state.winner], "reason": "king_captured"}
    return {
        "format": 1,
        "rules": options.edition,
        **({"position": position} if position else {}),
        "id": "k3Jd9sQw2LxA",
        "options": options_to_json(options),
        "players": {"white": {"name": "Füchsin"}, "black": {"name": "", "computer": 2}},
        "clock": {"initial": 600, "increment": 5},
        "created_at": "2026-03-01T18:00:00Z",
        "ended_at": "2026-03-01T18:30:00Z",
        "actions": actions,
        "result": result,
        "fairness": {"commitment": commitment_of(seed), "seed": seed, "entropy": dict(ENTROPY)},
    }


def won_record():
    """Returns a game that ends on the board."""
    records = (random_record(number, turns=120) for number in range(100))
    return next(record for record in records if record["result"]["reason"] == "king_captured")


def read(content):
    return read_record((content if isinstance(content, str) else json.dumps(content)).encode())


def checked(content, commitment=None):
    return verify(read(content), commitment)
