"""Errors that every layer may meet."""


class UserError(Exception):
    """Something that the operator can put right. Its message is printed without a traceback."""


class Unavailable(Exception):
    """The database did not answer. Whether a write took place is unknown."""
