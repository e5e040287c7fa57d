"""Injects faults into live games. pytest runs the short form, `python -m tests.faults` the full one."""
