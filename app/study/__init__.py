"""Learning the game: the guided first game, puzzles, and the review of a finished game."""
