"""The error for whoever runs a command."""


class UserError(Exception):
    """Something that the operator can put right. Its message is printed without a traceback."""
