"""One module per subcommand, listed in `app.cli`. The docstring of its `run` is part of its help."""
