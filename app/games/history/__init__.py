"""Makes replays and records from a game's log."""
