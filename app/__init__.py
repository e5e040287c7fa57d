"""Serves Klaus Thalhammer's Ultimate Gamble Chess online."""
