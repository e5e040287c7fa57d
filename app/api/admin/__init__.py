"""The admin pages at /admin: pages, and a JSON API behind the same login."""

from fastapi import FastAPI

from . import api, login, moderation_pages, pages


def install(app: FastAPI) -> None:
    for module in (api, login, pages, moderation_pages):
        app.include_router(module.router, prefix="/admin", include_in_schema=False)
