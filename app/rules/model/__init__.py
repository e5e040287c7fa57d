"""What the game is made of: material, squares, the state and the spelling of actions."""
