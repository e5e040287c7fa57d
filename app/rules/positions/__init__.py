"""Positions from which a game can start: as JSON, as one line of text, and what can be wrong with one."""
