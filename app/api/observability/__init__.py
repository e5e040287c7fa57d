"""What an operator sees of a running server: health, metrics and logs."""
