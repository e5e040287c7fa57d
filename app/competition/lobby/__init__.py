"""Finds a player an opponent, in the list of public games or by "Play anyone"."""
