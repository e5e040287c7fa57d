"""Declares the shape in which the lobby is sent."""

from typing import NotRequired, TypedDict

from app.games.model.game import TimeControlView
from app.games.views.wire import PlayerView
from app.players.identity.wire import PublicPlayer, RatingView
from app.rules.model.material import ColorName


class ListedPlayer(PlayerView):
    rating: NotRequired[RatingView]


class ListedGame(TypedDict):
    id: str
    players: dict[ColorName, ListedPlayer]
    created_at: int
    time_control: NotRequired[TimeControlView]
    rated: NotRequired[bool]
    house_rules: NotRequired[bool]
    from_position: NotRequired[bool]


class LobbyView(TypedDict):
    """`open` lists invitations, and `bots` those online. All is empty while the admin has `closed` it."""

    open: list[ListedGame]
    playing: list[ListedGame]
    bots: list[PublicPlayer]
    closed: NotRequired[bool]
