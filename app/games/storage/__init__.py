"""Stores games as rows of the database, and reads them back."""
