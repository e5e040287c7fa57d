"""Holds level 4's engine. Only workers may import its modules, except `loading`: the rest load Numba."""
