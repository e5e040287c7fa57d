"""Removes what the server has stored once its lifetime is over."""
