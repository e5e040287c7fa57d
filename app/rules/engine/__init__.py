"""Decides which actions are legal, and carries them out."""
