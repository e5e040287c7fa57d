"""Rates the players of rated games by Glicko-2."""
