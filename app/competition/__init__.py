"""Finding opponents and ranking them: the lobby, ratings and tournaments."""
