"""Helps people learn the game, with a guided first game, puzzles, and the review of a finished game."""
