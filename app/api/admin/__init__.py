"""Serves the admin pages at /admin, and a JSON API behind the same login at /admin/api."""

from . import game_actions, games, login, overview, players, reports, tournaments

GUARDED = [module.routes for module in (login, overview, games, game_actions, reports, players, tournaments)]
ROUTERS = [login.open_api, login.open_pages, *(it for routes in GUARDED for it in (routes.api, routes.pages))]
