"""Renders templates, and serves the words and static files that pages are made with."""
