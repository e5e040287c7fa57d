"""Builds what one viewer may see of a game, and the diff between two such views."""
