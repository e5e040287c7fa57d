"""Trains level 4's network by self-play."""
