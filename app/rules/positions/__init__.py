"""Reads, writes and checks the positions from which a game can start."""
