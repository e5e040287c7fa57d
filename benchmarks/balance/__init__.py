"""What the arena says about the game itself: `python -m benchmarks.balance` writes the balance page."""
