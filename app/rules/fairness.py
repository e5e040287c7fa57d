"""Derives dice and cards from a seed, so that anyone can check them once the seed is published."""

import hashlib
import hmac

from .engine.play import chance_outcomes
from .model.state import State


def commitment_of(seed: str) -> str:
    """Returns the SHA-256 hash of the seed's bytes. Both the seed and the hash are in hex."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def seeded_chance(state: State, seed: str, entropy: tuple[str, str], index: int) -> str:
    """Returns the action that chance takes in this state, derived from the hex `seed`.

    `entropy` holds White's and Black's contributions, and `index` counts the game's earlier chance actions.
    """
    # The shorter `hmac.digest` would release the interpreter's lock, and then have to wait for it.
    digest = hmac.new(bytes.fromhex(seed), f"{entropy[0]}:{entropy[1]}:{index}".encode(), "sha256").digest()
    outcomes = chance_outcomes(state)
    return outcomes[int.from_bytes(digest) % len(outcomes)]
