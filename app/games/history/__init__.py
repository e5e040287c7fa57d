"""A game's past, made from its log: replays and records."""
