"""Drops the analyses that were stored without their mistakes. They are computed anew on request."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("""DELETE FROM analyses WHERE content NOT LIKE '%"mistakes"%'""")
