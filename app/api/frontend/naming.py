"""What players and clocks are called in link previews and push messages, as `js/naming.js` has it."""

from app.games.model.game import Game, Seat
from app.rules import ACTOR_NAMES

from .words import translate


def player_name(game: Game, color: int, language: str) -> str:
    seat = game.seats[color]
    if seat and seat.computer:
        return translate(language, "app.computer", level=seat.computer)
    if seat and seat.bot:
        return translate(language, "app.bot", name=seat.name).strip()
    return (seat and seat.name) or translate(language, f"color.{ACTOR_NAMES[color]}")


def isolated_name(seat: Seat | None, language: str) -> str:
    """For inside a sentence, which a name from right to left must not turn around. Empty without a name."""
    name = seat and (translate(language, "app.bot", name=seat.name).strip() if seat.bot else seat.name)
    return f"\u2068{name}\u2069" if name else ""


def clock_text(game: Game, language: str) -> str:
    if game.clock is None:
        return translate(language, "pace.none")
    control = game.clock.control
    if control.days:
        return translate(language, "pace.days", count=control.days)
    minutes = f"{round(control.initial / 60, 2):g}"
    minutes = minutes.replace(".", translate(language, "page.decimal_point"))
    return translate(language, "pace.live", minutes=minutes, seconds=control.increment)
