"""Searching and evaluating positions."""
