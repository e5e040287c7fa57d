"""The review of a finished game: its analysis, and trying its mistakes again."""
