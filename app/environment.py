"""Names the environment variables of the settings, and keeps them from helper processes."""

import os

PREFIX = "GAMBLE_CHESS_"
DEFAULT_DATABASE_URL = "sqlite:///games.db"


def without_settings() -> dict[str, str]:
    """Returns the environment without the settings, which hold the database's address and the passwords."""
    return {name: text for name, text in os.environ.items() if not name.startswith(PREFIX)}
