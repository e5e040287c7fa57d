"""Checks every request, in functions from a game and a time to a change that do no input or output."""
