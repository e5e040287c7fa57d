"""Searches and evaluates positions for the levels 1 to 3."""
