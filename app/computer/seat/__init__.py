"""Seats the computer at the server's tables. The rest of `app.computer` does its thinking."""
