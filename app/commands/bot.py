"""`gamble-chess bot` lets an arena player play on a server."""

import asyncio
import logging
import os
import re
import sys
from typing import Annotated

import httpx
from typer import Argument, Option

from app.computer.arena.players import BadPlayer, PlayerFactory, player_named
from app.computer.bot.bot import Bot
from app.computer.bot.client import Client, Refused
from app.errors import UserError

logger = logging.getLogger("app.computer.bot")

_KEY = re.compile(r"[A-Za-z0-9_-]{22,64}")
_HOW_TO_GET_A_KEY = 'POST /api/players with {"name": NAME, "bot": true} gives one'


def run(
    server: Annotated[str, Argument(metavar="SERVER_URL", help="the address of the home page")],
    player: Annotated[str, Argument(metavar="PLAYER", help="as in the arena: a level, or FILE.py:Class")],
    key: Annotated[str, Option("--key", metavar="KEY", envvar="GAMBLE_CHESS_BOT_KEY", help="the bot's key")],
    games: Annotated[int, Option(min=1, max=200, metavar="N", help="at once; further challenges wait")] = 20,
) -> None:
    """The bot accepts challenges and rematches, and plays until you stop it."""
    if not _KEY.fullmatch(key):
        raise UserError(f"a key has 22 to 64 letters, digits, - or _; {_HOW_TO_GET_A_KEY}")
    # As with `python -m`, MODULE may lie in the current folder.
    sys.path.append(os.getcwd())
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logger.setLevel(logging.INFO)
    try:
        asyncio.run(_play(_address(server), key, player_named(player), games))
    except (BadPlayer, Refused) as error:
        raise UserError(str(error)) from None


def _address(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text.rstrip("/") + "/")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise UserError(f"{text!r} is no server's address, such as http://127.0.0.1:8000")
    return url


async def _play(url: httpx.URL, key: str, factory: PlayerFactory, max_games: int) -> None:
    async with httpx.AsyncClient(base_url=url) as http:
        client = Client(http, key)
        me = await client.request("GET", "api/me")
        if not me.get("bot"):
            raise UserError(f"this key is a person's, and a bot must be marked as one; {_HOW_TO_GET_A_KEY}")
        logger.info("Waiting for challenges to %s", url.join(f"p/{me['id']}"))
        await Bot(client, factory, max_games).run()
