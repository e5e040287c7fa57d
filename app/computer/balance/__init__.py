"""Measures how a set of rules changes the game, by letting the computer play itself."""
