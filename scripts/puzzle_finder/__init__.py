"""Finds puzzles in the games of level 4 against itself. The server never imports it."""
