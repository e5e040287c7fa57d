"""Reads, writes and verifies records of whole games, as JSON or text.

The names below are public; the modules behind them are not.
"""

from .errors import RecordError, UnreadableRecord
from .json_form import record_from_json, record_to_json
from .names import clean_name
from .positions import position_at
from .reading import read_record
from .record import MAX_ACTIONS, MAX_RECORD_BYTES, Fairness, Player, Record, Result
from .text.writing import result_text, write_text
from .verification import Verdict, play_through, verify

__all__ = [
    "MAX_ACTIONS",
    "MAX_RECORD_BYTES",
    "Fairness",
    "Player",
    "Record",
    "RecordError",
    "Result",
    "UnreadableRecord",
    "Verdict",
    "clean_name",
    "play_through",
    "position_at",
    "read_record",
    "record_from_json",
    "record_to_json",
    "result_text",
    "verify",
    "write_text",
]
