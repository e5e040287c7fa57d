"""Finding an opponent: the list of public games, and "Play anyone"."""
