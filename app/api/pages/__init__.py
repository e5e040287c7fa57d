"""Everything that a browser loads: pages, static files, the manifest and the service worker."""

from fastapi import FastAPI

from app.api.pages import files, site


def install(app: FastAPI) -> None:
    app.include_router(site.router)
    app.include_router(files.router)
