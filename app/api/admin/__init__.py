"""The admin's desk at /admin: pages, and a JSON API behind the same login."""

from fastapi import FastAPI

from . import api, entrance, measure_pages, pages


def install(app: FastAPI) -> None:
    for module in (api, entrance, pages, measure_pages):
        app.include_router(module.router, prefix="/admin", include_in_schema=False)
