"""Measures the server under load, beside boardgame.io and the baseline. It runs only on Linux.

python -m benchmarks.server [SCENARIO ...] [--brief]
"""
