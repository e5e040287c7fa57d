"""WebSockets: their frames, their send queues, and how many a process holds."""
