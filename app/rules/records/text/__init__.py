"""Reads and writes the text form of a record, as people type it."""
