"""Who plays: their identity and devices, push messages, moderation and privacy."""
