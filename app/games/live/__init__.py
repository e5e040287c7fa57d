"""Saves and announces changes, and keeps the rooms, the presence and the time."""
