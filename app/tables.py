"""Collects the whole schema. Importing a feature's tables adds them to `metadata`."""

import app.admin.tables
import app.competition.lobby.tables
import app.competition.ratings.tables
import app.competition.tournaments.tables
import app.games.storage.tables
import app.players.identity.tables
import app.players.moderation.tables
import app.players.preferences.tables
import app.players.privacy.tables
import app.players.push.tables
import app.store.tables
import app.study.played_here.tables
import app.study.puzzles.tables
import app.study.review.tables  # noqa: F401
from app.store.db.columns import metadata

__all__ = ["metadata"]
