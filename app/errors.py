"""Errors that every layer may meet."""

import errno

# No space, no quota left, and the limit on a file's size.
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UserError(Exception):
    """Something that the operator can put right. Its message is printed without a traceback."""


class Unavailable(Exception):
    """The database did not answer. Whether a write took place is unknown."""
