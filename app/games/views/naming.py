"""Names players and clocks in link previews and push messages, as `js/naming.js` does on pages."""

from app.games.model.game import Game, Seat
from app.rules import ACTOR_NAMES
from app.words import number_text, translate


def player_name(game: Game, color: int, language: str) -> str:
    seat = game.seats[color]
    if seat and seat.computer:
        return translate(language, "app.computer", level=seat.computer)
    if seat and seat.bot:
        return translate(language, "app.bot", name=seat.name).strip()
    return (seat and seat.name) or translate(language, f"color.{ACTOR_NAMES[color]}")


def isolated_name(seat: Seat | None, language: str) -> str:
    """Returns the name, if any, isolated so that right-to-left letters cannot turn a sentence around."""
    name = seat and (translate(language, "app.bot", name=seat.name).strip() if seat.bot else seat.name)
    return f"\u2068{name}\u2069" if name else ""


def clock_text(game: Game, language: str) -> str:
    if game.clock is None:
        return translate(language, "pace.none")
    control = game.clock.control
    if control.days:
        return translate(language, "pace.days", count=control.days)
    minutes = number_text(language, control.initial / 60)
    return translate(language, "pace.live", minutes=minutes, seconds=control.increment)
