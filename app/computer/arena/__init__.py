"""Plays seeded matches between computer players."""
