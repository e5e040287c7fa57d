"""Games in use: saving and announcing changes, sockets' rooms, presence and time."""
