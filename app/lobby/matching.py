"""Which invitation fits someone who wants to play anyone."""

from app.games.model.game import Game, Seat, TimeControl
from app.games.transitions.seating import Terms

# For an invitation whose creator asked for no clock: a stranger may leave at any moment.
DEFAULT_CLOCK = TimeControl(600, 10)


def fits(game: Game, seat: Seat, terms: Terms) -> bool:
    """The seeker's own invitation fits too, so that asking twice opens only one."""
    host, control = game.seats[game.creator], game.clock.control if game.clock else None
    if host is None or game.status != "waiting" or game.damaged:
        return False
    color = game.creator if host.player == seat.player else 1 - game.creator
    return (
        (control == terms.control if terms.control else not (control and control.days))
        and (game.rated, game.state.options, game.start) == (terms.rated, terms.options, terms.start)
        and terms.color in (None, color)
        # Whoever wants a bot challenges one.
        and (seat.bot or not host.bot)
    )
