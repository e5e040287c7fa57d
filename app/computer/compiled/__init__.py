"""Level 4's engine. Importing a module but `loading` loads Numba and compiles, so only workers may."""
