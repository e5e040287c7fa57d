"""The computer as an opponent and analyst on the server. `app.computer` does its thinking."""
