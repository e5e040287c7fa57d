"""Serves the JSON API, with one module for each part of it."""
