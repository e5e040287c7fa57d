"""What server processes share: the heartbeat, socket counts and notifications."""
