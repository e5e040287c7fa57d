"""Pure functions from a game and a time to a change. Every request is checked here."""
