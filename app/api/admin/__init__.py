"""The admin pages at /admin: pages, and a JSON API behind the same login."""

from fastapi import FastAPI

from . import abuse_pages, api, login, moderation_pages, pages, tournaments


def install(app: FastAPI) -> None:
    app.include_router(api.router, prefix="/admin")
    app.include_router(tournaments.api, prefix="/admin")
    for module in (tournaments, login, pages, moderation_pages, abuse_pages):
        app.include_router(module.router, prefix="/admin", include_in_schema=False)
