"""`gamble-chess serve` serves the site."""

from typing import Annotated

from typer import Context, Option

from app.loading import loading_for_good


def run(
    context: Context,
    host: Annotated[str | None, Option(metavar="ADDRESS", help="to listen on; default: 127.0.0.1")] = None,
    port: Annotated[int | None, Option(metavar="N", help="default: 8000; 0 takes any free one")] = None,
    lan: Annotated[bool | None, Option("--lan", help="serve the home network, and invite there")] = None,
    share: Annotated[
        bool | None, Option("--share", help="let friends anywhere in, through tailscale or cloudflared")
    ] = None,
    database_url: Annotated[
        str | None, Option(metavar="URL", help="sqlite:///games.db (default) or postgresql://user@host/name")
    ] = None,
    workers: Annotated[int | None, Option(metavar="N", help="processes; several need PostgreSQL")] = None,
    public_url: Annotated[str | None, Option(metavar="URL", help="the address that invitations use")] = None,
    root_path: Annotated[str | None, Option(metavar="PATH", help="a proxy's path prefix")] = None,
) -> int:
    """Each option is also an environment variable, such as GAMBLE_CHESS_DATABASE_URL."""
    # These are imported late, so that `--help` does not wait for the server's libraries.
    with loading_for_good():
        import app.main  # noqa: F401

        from ._serving import serve
    return serve(context.params)
