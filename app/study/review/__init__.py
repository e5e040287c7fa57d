"""Analyses a finished game, and lets its players try their mistakes again."""
