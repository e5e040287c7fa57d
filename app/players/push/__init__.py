"""Tells players who are away, by Web Push, that a game waits for them."""
