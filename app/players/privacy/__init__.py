"""A player's own data: the download of all of it, and its erasure."""
