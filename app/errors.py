"""Defines the errors that every layer may meet."""

import errno

# These codes mean no space left, no quota left, and a file at its size limit.
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UserError(Exception):
    """Reports a problem that the operator can put right. Its message is printed without a traceback."""


class Unavailable(Exception):
    """The database did not answer. Whether a write took place is unknown."""
