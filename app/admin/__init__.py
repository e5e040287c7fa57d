"""Holds what the admin can see and do, for the pages, their API and the commands alike."""
