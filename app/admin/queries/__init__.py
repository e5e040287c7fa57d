"""The queries of the admin pages and of the operator's commands."""
