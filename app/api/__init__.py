"""Serves the routes, sockets and pages, and limits what they accept."""
