"""Holds the commands that work on a database of saved games."""
