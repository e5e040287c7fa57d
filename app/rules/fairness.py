"""Chance that anyone can recompute once the seed is published."""

import hashlib
import hmac

from .engine.play import chance_outcomes
from .model.state import State


def commitment_of(seed: str) -> str:
    """SHA-256 of the seed's bytes. Both are in hex."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def seeded_chance(state: State, seed: str, entropy: tuple[str, str], index: int) -> str:
    """The game's chance action number `index`, from 0, given White's and Black's entropy."""
    # Not `hmac.digest`, which lets go of the interpreter's lock and then has to wait for it.
    digest = hmac.new(bytes.fromhex(seed), f"{entropy[0]}:{entropy[1]}:{index}".encode(), "sha256").digest()
    outcomes = chance_outcomes(state)
    return outcomes[int.from_bytes(digest) % len(outcomes)]
