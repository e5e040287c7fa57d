"""The JSON API: one module for each part of it."""
