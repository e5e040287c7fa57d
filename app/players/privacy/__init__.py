"""Lets a player download all their data, or erase it."""
