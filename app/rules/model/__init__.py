"""Defines what the game is made of: material, squares, the state and the notation of actions."""
