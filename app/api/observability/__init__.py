"""Shows the operator a running server's health, metrics and logs."""
