"""Defines a game as an immutable value, its clock, and a change to it."""
