"""Gamble Chess: Klaus Thalhammer's Ultimate Gamble Chess, played online."""
