"""Ratings: Glicko-2 for those who ask for a rated game."""
