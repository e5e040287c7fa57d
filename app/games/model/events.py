"""What a game's log holds: the events of the rules, and those of the table."""

from typing import Any

Event = dict[str, Any]
