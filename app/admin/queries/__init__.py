"""Holds the queries of the admin pages and of the commands on saved games."""
