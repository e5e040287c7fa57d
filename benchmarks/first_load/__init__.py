"""Measures how soon a shared link can be used on a slow line."""
