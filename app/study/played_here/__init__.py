"""Counts the results of this server's games between people, for the balance page."""
