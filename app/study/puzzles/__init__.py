"""Puzzles: the collection in the package, the judging of answers, and the finder."""
