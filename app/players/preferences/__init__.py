"""Keeps the settings that follow a player to every device."""
