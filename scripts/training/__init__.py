"""Trains level 4's two networks by self-play. Run `python -m scripts.training FOLDER` in a checkout."""
