"""Runs games: their seats, actions, clocks, offers and views. It knows no feature."""
