"""Finds opponents and ranks them, through the lobby, ratings and tournaments."""
