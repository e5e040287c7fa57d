"""Reads and writes the tables of players, devices and their games."""
