"""A game as rows of the database, and back."""
