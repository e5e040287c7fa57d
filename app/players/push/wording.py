"""Words a push message in the language of its subscription."""

from app.games.model.game import Game
from app.games.views.naming import player_name
from app.words import translate


def _occasion(game: Game, color: int) -> str:
    """Returns the key of the words that tell this colour what has happened."""
    if game.status == "waiting":
        return "page.push.paired" if game.fixture else "page.push.challenge"
    if game.result is None:
        return "page.push.decision" if game.idle_warned_at is None else "page.push.idle"
    if game.started_at is None and not game.fixture:
        return "page.push.invitation_ended"
    return "page.push.rematch" if game.rematch and game.rematch.offered_by == 1 - color else "page.push.over"


def compose_message(game: Game, color: int, language: str) -> dict[str, str]:
    name, note = player_name(game, 1 - color, language), game.result.note if game.result else ""
    body = translate(language, _occasion(game, color), name=name, note=note).rstrip(": ")
    return {"game": game.id, **message_of(body, language)}


def message_of(body: str, language: str) -> dict[str, str]:
    return {"title": translate(language, "app.name"), "body": body, "language": language}
