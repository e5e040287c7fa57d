"""Holds a game while somebody uses it on this process: its latest state, its lock, and who watches."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, Self

import msgspec

from app.games.model.events import Event
from app.games.model.game import Credential, Game
from app.games.model.refusal import Refusal
from app.games.storage.socket_counts import Elsewhere, Headcount
from app.games.views.patches import merge_patch
from app.games.views.view import events_for, public_view, view_of, with_own_parts
from app.games.views.wire import PresenceView, ServerFrame, View


class Viewer(Protocol):
    """Stands for the client at the far end of a socket. No method waits for that client."""

    credential: Credential | None

    def send(self, frame: str, *, can_wait: bool = False) -> None: ...

    def dismiss(self, refusal: Refusal) -> None: ...

    def restart(self) -> None:
        """Makes the viewer ask for a new snapshot, because the viewer's seat has changed."""


def encode_frame(frame: ServerFrame) -> str:
    return msgspec.json.encode(frame).decode()


class Audience:
    """Groups the viewers who see the same, so that each frame is made once for all of them."""

    def __init__(self, view: View) -> None:
        # The viewers have been sent this view, so the next diff starts from it.
        self.view = view
        self.viewers: set[Viewer] = set()


class Room:
    def __init__(self, game_id: str, forget: Callable[[str], object] = lambda _: None) -> None:
        """`forget` is called when the last `with` of the room ends."""
        self.id = game_id
        self._forget = forget
        # The game is None until it has been read, and again once it is deleted.
        self.game: Game | None = None
        # The lock is held while a change is committed, and at no other time.
        self.lock = asyncio.Lock()
        self._users = 0
        # The key is the seat, or None for the spectators.
        self.audiences: dict[int | None, Audience] = {}
        self.collectors: list[list[Event]] = []
        self.elsewhere = Elsewhere()
        self.told_presence: PresenceView | None = None

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            self._forget(self.id)

    @property
    def headcount(self) -> Headcount:
        return self._sockets_of(0), self._sockets_of(1), self._sockets_of(None)

    def _sockets_of(self, seat: int | None) -> int:
        return len(audience.viewers) if (audience := self.audiences.get(seat)) else 0

    @contextmanager
    def collecting(self) -> Iterator[list[Event]]:
        """Yields a list that gathers the events which are committed during the `with` block."""
        self.collectors.append(events := list[Event]())
        try:
            yield events
        finally:
            self.collectors = [each for each in self.collectors if each is not events]

    def admit(self, game: Game, viewer: Viewer, seat: int | None) -> View:
        """Adds the viewer to the seat's audience, and returns the view for the viewer's snapshot."""
        if seat not in self.audiences:
            self.audiences[seat] = Audience(view_of(game, seat))
        self.audiences[seat].viewers.add(viewer)
        return self.audiences[seat].view

    def release(self, viewer: Viewer) -> int | None:
        """Stops sending to the viewer, and returns the viewer's seat, if any."""
        for seat, audience in self.audiences.items():
            if viewer in audience.viewers:
                audience.viewers.remove(viewer)
                if not audience.viewers:
                    del self.audiences[seat]
                return seat
        return None

    def advance(self, game: Game, events: Sequence[Event]) -> None:
        """Moves on to a committed state, and sends each audience the diff of its view."""
        before = self.game
        # A reader and the committer may both bring the same change.
        if before is None or game.seq <= before.seq:
            return
        self.game = game
        if events and events[0]["n"] <= before.event_count:
            events = [event for event in events if event["n"] > before.event_count]
        for collector in self.collectors:
            collector += events
        if not self.audiences:
            return
        if before.seats != game.seats:
            self._release_moved(before, game)
        public = public_view(game)
        for seat, audience in self.audiences.items():
            view = with_own_parts(public, game, seat)
            patch, audience.view = merge_patch(audience.view, view), view
            frame = encode_frame({"type": "diff", "patch": patch, "events": events_for(game, events, seat)})
            for viewer in audience.viewers:
                viewer.send(frame, can_wait=seat is None)

    def tell_everyone(self, frame: ServerFrame) -> None:
        encoded = encode_frame(frame)
        for seat, audience in self.audiences.items():
            for viewer in audience.viewers:
                viewer.send(encoded, can_wait=seat is None)

    def vacate(self, refusal: Refusal) -> None:
        """Forgets the game, and dismisses every viewer with the refusal."""
        self.game = None
        for viewer in self._viewers():
            self._dismiss(viewer, refusal)

    def _release_moved(self, before: Game, game: Game) -> None:
        """Releases the viewers whose credential has gained or lost a seat."""
        for viewer in self._viewers():
            credential = viewer.credential
            if credential is None or game.color_of(credential) == before.color_of(credential):
                continue
            if isinstance(credential, str):
                self._dismiss(viewer, Refusal("bad_token", "the seat has been given a new token"))
            else:
                self.release(viewer)
                viewer.restart()

    def _dismiss(self, viewer: Viewer, refusal: Refusal) -> None:
        self.release(viewer)
        viewer.dismiss(refusal)

    def _viewers(self) -> list[Viewer]:
        return [viewer for audience in self.audiences.values() for viewer in audience.viewers]
