"""What the computer's games say about a set of rules."""
