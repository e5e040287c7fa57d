"""Lets an arena player play on a server, through the public API alone, for `gamble-chess bot`."""
