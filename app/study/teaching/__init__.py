"""Teaches the rules, with a guided first game and the diagrams of the rules page."""
