"""Measures the server under load, beside boardgame.io and a bare relay. It runs only on Linux.

python -m benchmarks.server [SCENARIO ...] [--brief]
"""
