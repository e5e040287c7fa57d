"""How soon a shared link can be used on a slow line."""
