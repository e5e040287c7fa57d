"""Tables and queries, and how processes tell each other of a commit. Knows nothing of the game's rules."""
