"""Serves the WebSockets: answers their frames, queues what is sent, and limits their number."""
