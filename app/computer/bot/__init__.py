"""`gamble-chess bot`: an arena player as a client of a server. It uses nothing but the public API."""
