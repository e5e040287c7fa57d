"""Keeps abuse out with reports, blocks, sanctions, limits for new players and the admin's switches."""
