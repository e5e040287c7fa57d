"""The lifetimes of what the server stores, which it applies by itself."""
