"""Holds the collection of puzzles, and judges answers to them."""
