"""Routes, the socket, pages, and the limits on what they accept."""
