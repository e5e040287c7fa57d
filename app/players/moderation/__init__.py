"""Keeping abuse out: reports, blocks, sanctions, limits for new players, and the admin's switches."""
