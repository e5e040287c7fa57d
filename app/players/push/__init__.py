"""Web Push: telling players who are away that a game waits for them."""
