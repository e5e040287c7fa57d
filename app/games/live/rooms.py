"""A game while somebody uses it on this process: its latest state, its lock, and who watches."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, Self

import msgspec

from app.games.model.events import Event
from app.games.model.game import Credential, Game
from app.games.model.refusal import Refusal
from app.games.storage.socket_counts import Elsewhere, Headcount
from app.games.views.patches import merge_patch, overlaid
from app.games.views.position import position_patch
from app.games.views.view import (
    choices_view,
    course_view,
    events_for,
    hand_view,
    setting_of,
    setting_view,
    shown_state,
    view_from,
)
from app.games.views.wire import Patch, PresenceView, ServerFrame, View


class Viewer(Protocol):
    """The far end of a socket. No method waits for it."""

    credential: Credential | None

    def send(self, frame: str, *, can_wait: bool = False) -> None: ...

    def dismiss(self, refusal: Refusal) -> None: ...

    def restart(self) -> None:
        """Its seat has changed: it must ask for a new snapshot."""


def encode_frame(frame: ServerFrame) -> str:
    return msgspec.json.encode(frame).decode()


class Audience:
    """The viewers who see the same. Each frame is made once for all of them."""

    __slots__ = ("choices", "viewers")

    def __init__(self, choices: Patch) -> None:
        self.choices = choices
        self.viewers: set[Viewer] = set()


class Room:
    __slots__ = (
        "_forget",
        "_users",
        "audiences",
        "collectors",
        "course",
        "elsewhere",
        "game",
        "id",
        "lock",
        "told_presence",
    )

    def __init__(self, game_id: str, forget: Callable[[str], object] = lambda _: None) -> None:
        """`forget` is called when the last `with` of the room ends."""
        self.id = game_id
        self._forget = forget
        # None until it is read, and once it is deleted.
        self.game: Game | None = None
        # Held while a change is committed, and at no other time.
        self.lock = asyncio.Lock()
        self._users = 0
        # By seat, with None for the spectators.
        self.audiences: dict[int | None, Audience] = {}
        # As all audiences were last told. Set while there is one.
        self.course: Patch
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
        """The events that are committed meanwhile."""
        self.collectors.append(events := list[Event]())
        try:
            yield events
        finally:
            self.collectors = [each for each in self.collectors if each is not events]

    def admit(self, game: Game, viewer: Viewer, seat: int | None) -> View:
        if not self.audiences:
            self.course = course_view(game)
        if seat not in self.audiences:
            self.audiences[seat] = Audience(choices_view(game, seat))
        self.audiences[seat].viewers.add(viewer)
        return view_from(game, seat, self.course, self.audiences[seat].choices)

    def release(self, viewer: Viewer) -> int | None:
        """Returns the viewer's seat, if it had one."""
        for seat, audience in self.audiences.items():
            if viewer in audience.viewers:
                audience.viewers.remove(viewer)
                if not audience.viewers:
                    del self.audiences[seat]
                return seat
        return None

    def advance(self, game: Game, events: Sequence[Event]) -> None:
        """Moves on to a committed state, and tells everyone what they may know of it."""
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
        course = course_view(game)
        public = merge_patch(self.course, course) | position_patch(shown_state(before), shown_state(game))
        self.course = course
        if setting_of(before) != setting_of(game):
            self._release_moved(before, game)
            public = overlaid(public, merge_patch(setting_view(before), setting_view(game)))
        for seat, audience in self.audiences.items():
            patch, choices = public, choices_view(game, seat)
            if choices or audience.choices:
                patch, audience.choices = patch | merge_patch(audience.choices, choices), choices
            if seat is not None and before.state.hands[seat] != game.state.hands[seat]:
                hands = hand_view(before.state, seat), hand_view(game.state, seat)
                patch = overlaid(patch, merge_patch(*hands))
            frame = encode_frame({"type": "diff", "patch": patch, "events": events_for(game, events, seat)})
            for viewer in audience.viewers:
                viewer.send(frame, can_wait=seat is None)

    def tell_everyone(self, frame: ServerFrame) -> None:
        encoded = encode_frame(frame)
        for seat, audience in self.audiences.items():
            for viewer in audience.viewers:
                viewer.send(encoded, can_wait=seat is None)

    def vacate(self, refusal: Refusal) -> None:
        self.game = None
        for viewer in self._viewers():
            self._dismiss(viewer, refusal)

    def _release_moved(self, before: Game, game: Game) -> None:
        for viewer in self._viewers() if before.seats != game.seats else ():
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
