"""Serves the admin pages at /admin, and a JSON API behind the same login at /admin/api."""

from fastapi import FastAPI

from . import game_actions, games, login, overview, players, reports, tournaments

GUARDED = [module.routes for module in (login, overview, games, game_actions, reports, players, tournaments)]


def install(app: FastAPI) -> None:
    app.include_router(login.open_api)
    app.include_router(login.open_pages)
    for routes in GUARDED:
        app.include_router(routes.api)
        app.include_router(routes.pages)
