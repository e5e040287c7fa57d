"""The server under load, beside boardgame.io and a bare relay. Linux only.

python -m benchmarks.server [SCENARIO ...] [--brief]
"""
