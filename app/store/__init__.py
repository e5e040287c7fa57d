"""Gives access to the database, and lets processes tell each other of commits. It knows no game."""
