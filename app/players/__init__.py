"""Holds all that concerns players: their identity and devices, push messages, moderation and privacy."""
