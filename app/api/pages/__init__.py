"""Serves what a browser loads: the pages, the static files, the manifest and the service worker."""

from fastapi import FastAPI

from . import (
    balance,
    editor,
    files,
    leaderboard,
    operator,
    pictures,
    players,
    qr,
    rules,
    site,
    study,
    tournaments,
)


def install(app: FastAPI) -> None:
    for part in (site, rules, study, players, balance, editor, leaderboard, tournaments, files, pictures, qr):
        app.include_router(part.router)
    operator.install(app)
