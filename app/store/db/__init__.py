"""Opens, migrates and maintains the database, and runs the threads that read and write it."""
