"""Everything that a browser loads: pages, static files, the manifest and the service worker."""

from fastapi import FastAPI

from . import balance, editor, files, operator, players, qr, site, tournaments


def install(app: FastAPI) -> None:
    for part in (site, players, balance, editor, tournaments, files, qr):
        app.include_router(part.router)
    operator.install(app)
