"""Keeps a server reachable, backed up and in good health, with no work for its host."""
