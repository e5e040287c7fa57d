"""The guided first game, and the diagrams of the rules page."""
