"""Knows who a person or a bot is on all their devices, and which games are theirs."""
