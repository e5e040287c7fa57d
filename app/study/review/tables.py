"""Defines the table of finished analyses."""

from sqlalchemy import Column, Table, Text

from app.games.storage.tables import game_key
from app.store.db.columns import metadata

# The content is a `Report` as JSON.
analyses = Table("analyses", metadata, game_key(), Column("content", Text, nullable=False))
