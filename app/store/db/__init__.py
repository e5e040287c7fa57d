"""Opens, migrates and maintains the database, and runs the thread that writes to it."""
