"""Draws the pictures that a messenger shows with a link."""
