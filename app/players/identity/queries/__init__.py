"""The players' tables."""
