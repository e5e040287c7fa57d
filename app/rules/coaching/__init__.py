"""Puts into facts why one way to play is better than another, for the coach, the hints and the puzzles."""
