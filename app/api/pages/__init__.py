"""Serves what a browser loads: the pages, the static files, the manifest and the service worker."""

from . import (
    balance,
    editor,
    files,
    leaderboard,
    pictures,
    players,
    qr,
    rules,
    site,
    study,
    tournaments,
)

_PARTS = (site, rules, study, players, balance, editor, leaderboard, tournaments, files, pictures, qr)
ROUTERS = [part.router for part in _PARTS]
