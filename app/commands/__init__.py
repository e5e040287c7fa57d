"""Holds a module for each subcommand in `app.cli`. The docstring of its `run` is part of its help."""
