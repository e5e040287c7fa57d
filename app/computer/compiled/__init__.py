"""Holds the engine: a second copy of the rules, the network and the search, all written for Numba.

The same source also runs as plain Python, some hundred times slower. `loading.py` chooses between the two.
"""
