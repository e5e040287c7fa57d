"""The schema. Times are milliseconds since 1970, in the server's time unless they say play time."""

# ruff: noqa: F403
from .admin_tables import *
from .columns import *
from .game_tables import *
from .moderation_tables import *
from .player_tables import *
from .rating_tables import *
from .server_tables import *
from .tournament_tables import *
