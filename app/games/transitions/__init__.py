"""Checks every request, in pure functions from a game and a time to a change."""
