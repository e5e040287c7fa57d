"""Adds the players' messages. They are events, so they are stored and delivered like any other."""

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.events import Event
from app.games.model.game import Game, Now
from app.games.model.refusal import Refusal
from app.rules.model.material import COLOR_NAMES

MAX_MESSAGES = 2000


def chat_off() -> Refusal:
    return Refusal("chat_off", "the chat of this game is off")


def close(game: Game, *, closed: bool = True) -> Game:
    """Closes the game to chat and a rematch, or reopens it. A standing rematch offer is dropped."""
    rematch = game.rematch and replace(game.rematch, offered_by=None, entropy="")
    return replace(game, closed=closed, rematch=rematch)


def say(game: Game, now: Now, color: int, text: str) -> Change:
    if game.is_closed:
        raise chat_off()
    if game.chat_count >= MAX_MESSAGES:
        raise Refusal("chat_full", f"a game holds at most {MAX_MESSAGES} messages")
    event: Event = {"type": "chat", "by": COLOR_NAMES[color], "at": now.time, "text": text}
    return Change(replace(game, chat_count=game.chat_count + 1), "chat", color, [event])
