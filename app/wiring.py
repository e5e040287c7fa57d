"""Makes the services, and lists all that happens without a request asking for it.

`hooks` holds every check and every subscriber, and `schedule` every periodic job. Nothing registers itself
anywhere else. To see what follows the end of a game, look for `GameEnded`, and for `GameChanged`,
which every change causes.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial

from app import scheduler
from app.admin.abuse import AbuseService
from app.admin.queries import audit, name_tails, tallies
from app.admin.retention.sweeper import Sweeper
from app.admin.service import AdminService
from app.api.calculator import Calculator
from app.api.frontend.rendering import compile_templates
from app.api.limits import MAX_CALCULATIONS_WAITING
from app.api.observability import monitoring
from app.api.pictures.painter import Painter
from app.api.socket.capacity import SocketsLimit, raise_file_limit
from app.api.topics import Kind, Topics
from app.competition.lobby import busy, listing
from app.competition.lobby.service import Lobby
from app.competition.ratings import aborts, reading
from app.competition.ratings import service as ratings
from app.competition.tournaments import consequences as tournaments
from app.competition.tournaments import news
from app.competition.tournaments.rounds import outcome_to_record
from app.competition.tournaments.service import Tournaments
from app.competition.watching import Watching
from app.computer.processes import usable_cores
from app.computer.seat.hints import Hints
from app.computer.seat.player import Computer
from app.computer.seat.workers import Workers
from app.errors import Unavailable
from app.games.history.cache import ReplayCache
from app.games.live.broadcasts import BroadcastsMissed, OnlineChanged, TopicChanged
from app.games.live.hooks import Check, InTransaction, Subscriber, ThroughOutbox
from app.games.live.timekeeper import BEAT_SECONDS
from app.games.model.lifecycle import (
    GameChanged,
    GameCreated,
    GameDeleted,
    GameEnded,
    GameStarted,
    MessageSent,
    PlayerAwaited,
    RematchChanged,
    RematchRequested,
    SeatsChanged,
    SeatTaken,
    TurnBegan,
)
from app.games.service import Games
from app.hosting.backups import Backups
from app.hosting.health import Health
from app.players.identity.devices import Devices
from app.players.identity.events import (
    DeviceChanged,
    ErasureFinished,
    PlayerErased,
    PlayerRestricted,
    PlayersMerged,
    RestrictionsChanged,
)
from app.players.identity.queries.games import index_games
from app.players.identity.service import Players, players_of_rematch
from app.players.moderation import checks
from app.players.moderation import consequences as moderation
from app.players.moderation.service import Moderation, SwitchesChanged
from app.players.preferences import service as preferences
from app.players.privacy import former_players
from app.players.privacy.download import Downloads
from app.players.privacy.erasure import Eraser
from app.players.push.notifier import Notifier
from app.scheduler import Every, always, once
from app.settings import Settings
from app.store.db.schema import open_database
from app.store.db.sole_server import sole_server
from app.store.store import Store
from app.study.played_here.service import PlayedHere
from app.study.puzzles import progress as puzzles
from app.study.review.analysis import Analyst
from app.study.review.progress import Tracker


class Services:
    """Holds one process's services. Routes find each under the same name in `app.state`."""

    def __init__(self, settings: Settings, store: Store, games: Games) -> None:
        self.settings, self.games = settings, games
        self.players = players = Players(store, games, reading.ratings_of, reading.changes_of, news.calls_for)
        self.devices = Devices(store, games, players)
        self.moderation = Moderation(store, games, players)
        self.notifier = Notifier(store, games, settings.push_origins)
        self.lobby = Lobby(store, games, players, self.moderation)
        self.ratings = ratings.Ratings(store, games, players)
        self.tournaments = Tournaments(store, games, players)
        self.watching = Watching(store, games, self.moderation)
        self.preferences = preferences.Preferences(store)
        self.puzzle_progress = puzzles.Progress(store, games)
        self.eraser = Eraser(store, games, players)
        self.downloads = Downloads(
            store,
            players,
            parts=[
                ratings.export,
                self.tournaments.export,
                self.moderation.export,
                preferences.export,
                puzzles.export,
            ],
        )
        # Unless the host says otherwise, half the cores stay free for the games between people.
        self.workers = Workers(settings.computer_workers or max(1, usable_cores() // (2 * settings.workers)))
        self.computer = Computer(store, games, self.workers, settings.computer_pace)
        self.hints, self.analyst = Hints(games, self.workers), Analyst(store, games, self.workers)
        self.tracker = Tracker(store, self.analyst)
        self.replay_cache, self.painter = ReplayCache(), Painter()
        self.calculator = Calculator("calculations", MAX_CALCULATIONS_WAITING)
        self.admin, self.abuse = AdminService(store, games), AbuseService(store, games, players)
        self.sweeper = Sweeper(store, games, settings.keep_games_days)
        self.backups = Backups(store, games, settings.keep_backups)
        self.health = Health(store, games, self.backups, self.workers)
        self.played_here = PlayedHere(store, games)
        self.sockets_limit = SocketsLimit(raise_file_limit(), per_address=settings.rate_limits)
        self.metrics = None
        if settings.metrics_token:
            from app.api.observability.metrics import Metrics

            self.metrics = Metrics(games, self.sockets_limit, os.environ.get(monitoring.WORKER_FOLDER))
        self.topics = Topics(
            {
                "lobby": Kind(self.lobby.public_view, self.lobby.narrowed),
                "watch": Kind(self.watching.public_view, self.watching.narrowed),
                "ratings": Kind(self.ratings.in_game),
                "tournaments": Kind(),
                "tournament": Kind(self.tournaments.following.encoded_view),
                "boards": Kind(self.tournaments.following.boards),
            }
        )


def hooks(store: Store, it: Services) -> list[Check | Subscriber]:
    """Lists what follows each event, phase by phase. Only the jobs of the outbox run in no fixed order."""
    following, rounds, push = it.tournaments.following, it.tournaments.rounds, it.notifier
    table: list[Check | Subscriber] = [
        # First the features write their rows, in the transaction of the change.
        Subscriber(GameCreated | SeatsChanged | RematchChanged | GameEnded, InTransaction(index_games)),
        Subscriber(GameCreated | SeatsChanged | GameEnded, InTransaction(listing.list_games)),
        Subscriber(GameCreated | SeatsChanged, InTransaction(name_tails.index_names)),
        Subscriber(PlayerRestricted, InTransaction(tournaments.withdraw_suspended)),
        Subscriber(PlayerRestricted, InTransaction(moderation.call_off_offers)),
        Subscriber(PlayersMerged, InTransaction(ratings.carry_over)),
        Subscriber(PlayersMerged, InTransaction(tournaments.carry_over)),
        Subscriber(PlayersMerged, InTransaction(moderation.carry_over)),
        Subscriber(PlayersMerged, InTransaction(preferences.carry_over)),
        Subscriber(PlayersMerged, InTransaction(puzzles.carry_over)),
        Subscriber(PlayersMerged, InTransaction(former_players.note_merge)),
        Subscriber(PlayersMerged, InTransaction(audit.carry_over)),
        Subscriber(PlayerErased, InTransaction(audit.forget_admin)),
        Subscriber(PlayerErased, InTransaction(ratings.forget_opponent)),
        Subscriber(PlayerErased, InTransaction(tournaments.forget)),
        # Then the checks run. A refusal undoes the whole change.
        Check(SeatTaken, checks.check_seating),
        Check(SeatTaken, busy.refuse_busy_host),
        Check(MessageSent, checks.check_message),
        Check(RematchRequested, checks.check_rematch),
        Check(GameEnded, aborts.count_and_limit),
        # The counters over all games end the transaction.
        Subscriber(
            GameCreated | GameStarted | GameEnded | GameDeleted, InTransaction(tallies.count, last=True)
        ),
        # These jobs are stored with the change and run after the commit, on any process if this one dies.
        Subscriber(GameEnded, ThroughOutbox("ratings", ratings.result_to_count, it.ratings.count)),
        Subscriber(GameEnded | GameDeleted, ThroughOutbox("tournaments", outcome_to_record, rounds.record)),
        Subscriber(
            GameCreated | PlayerAwaited | GameEnded, ThroughOutbox("push", push.whom_to_tell, push.tell)
        ),
        Subscriber(
            news.TournamentNews,
            ThroughOutbox(
                "tournament news",
                lambda event: news.news_of(event.tournament),
                partial(news.tell, store, it.players, push),
            ),
        ),
        Subscriber(GameCreated, ThroughOutbox("rematch names", players_of_rematch, it.players.update_names)),
        Subscriber(
            GameCreated | GameStarted,
            ThroughOutbox(
                "busy players", busy.players_now_busy, partial(busy.withdraw_offers, store, it.games)
            ),
        ),
        # These are called after the commit, in the process that made it. A crash may lose the call.
        Subscriber(
            GameCreated | SeatsChanged | PlayerAwaited | TurnBegan | GameEnded | RematchChanged | GameDeleted,
            it.players.announce_game,
        ),
        Subscriber(GameCreated | SeatsChanged | GameEnded | GameDeleted, it.lobby.announce_game),
        Subscriber(GameCreated | GameStarted | GameEnded, monitoring.log_status),
        Subscriber(GameChanged, it.computer.notice),
        Subscriber(GameChanged, it.tracker.note_change),
        Subscriber(GameEnded, it.tracker.note_end),
        Subscriber(GameChanged, following.note_game),
        Subscriber(GameChanged | GameDeleted, it.watching.note_game),
        # These are called in every process.
        Subscriber(TopicChanged, it.topics.hear),
        Subscriber(OnlineChanged | SwitchesChanged, lambda _: it.topics.refresh("lobby")),
        Subscriber(RestrictionsChanged | SwitchesChanged, lambda _: it.topics.refresh("watch")),
        Subscriber(RestrictionsChanged, following.forget_readings),
        Subscriber(RestrictionsChanged, lambda _: it.topics.refresh("lobby", "tournament", "tournaments")),
        Subscriber(DeviceChanged, it.players.sockets.restart),
        Subscriber(ErasureFinished | BroadcastsMissed, lambda _: it.replay_cache.clear()),
        Subscriber(BroadcastsMissed, lambda _: it.topics.refresh()),
    ]
    if it.settings.rate_limits:
        table += [Check(SeatTaken, checks.limit_offers), Check(MessageSent, checks.limit_new_players_links)]
    if it.metrics:
        table += [
            Subscriber(GameChanged, it.metrics.count_commit),
            Subscriber(GameStarted, it.metrics.count_start),
            Subscriber(GameEnded, it.metrics.count_end),
        ]
    return table


def schedule(store: Store, it: Services) -> list[Every]:
    """Lists the jobs that every process repeats, with the seconds between two runs."""
    games, sockets = it.games, it.players.sockets
    return [
        Every(BEAT_SECONDS, games.timekeeper.beat),
        Every(0.25, games.drop_flags),
        Every(1, games.outbox.poll),
        Every(0.2, games.presence.report),
        Every(3, games.presence.check_processes),
        Every(0.5, games.catch_up.compare_rooms),
        Every(5, games.catch_up.distrust_rooms),
        Every(5, sockets.compare),
        Every(5, sockets.note_seen),
        Every(2, it.moderation.read_status),
        Every(1, it.eraser.resume),
        Every(1, partial(aborts.end_stalled_games, store, games, sockets)),
        Every(0.25, it.tournaments.rounds.poll),
        Every(0.5, it.tournaments.dates.poll),
        Every(0.5, it.tournaments.following.announce_boards),
        Every(0.5, it.watching.announce),
        Every(1, it.computer.find_due_games, at_once=True),
        Every(0.5, it.tracker.analyse_if_idle),
        Every(
            5,
            partial(it.calculator.keep_ready, "app.games.history.answers", "app.study.review.board", "segno"),
        ),
        Every(300, it.painter.rest),
        Every(600, it.sweeper.sweep),
        Every(20, it.backups.run),
        Every(10, it.played_here.count),
        once(compile_templates),
        always(it.workers.serve),
        always(it.analyst.serve),
        *([Every(0, it.metrics.sample)] if it.metrics else []),
    ]


@asynccontextmanager
async def running(settings: Settings, make_games: Callable[[Store], Games]) -> AsyncIterator[Services]:
    """Starts the services and their periodic jobs."""
    async with opened(settings, make_games) as (store, it), scheduler.running(schedule(store, it)):
        with it.health.recent_errors.listening(), closing(it.backups):
            yield it


@asynccontextmanager
async def opened(
    settings: Settings, make_games: Callable[[Store], Games]
) -> AsyncIterator[tuple[Store, Services]]:
    """Opens the database and starts the services. At the end it stops them in the opposite order."""
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_server(settings.database_url))
        store = Store(await asyncio.to_thread(open_database, settings.database_url))
        stack.push_async_callback(store.close)
        it = Services(settings, store, make_games(store))
        it.games.hooks.install(hooks(store, it))
        stack.callback(it.topics.close)
        for service in (it.notifier, it.tournaments.rounds, it.computer, it.painter, it.calculator):
            stack.push_async_callback(service.close)
        await it.players.open()
        with suppress(Unavailable):
            await it.moderation.read_status()
        await stack.enter_async_context(it.games.running())
        yield store, it
