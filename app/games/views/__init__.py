"""What one viewer may see of a game, and the diffs between two views."""
