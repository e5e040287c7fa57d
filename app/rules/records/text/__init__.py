"""The text form of a record, as people type it."""
