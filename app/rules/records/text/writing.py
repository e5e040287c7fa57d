"""Writes a record as text for people, one turn to a line."""

import json
from collections.abc import Iterator

from app.rules.house_rules import options_text
from app.rules.model.material import ACTOR_NAMES, COLORS
from app.rules.positions.text_form import position_text
from app.rules.records.record import UNSTATED, Record, Result
from app.rules.records.verification import play_through

from .reading import looks_like_turn
from .spelling import UNKNOWN_CARD, without_comments

_DEALT_CARDS = 2


def write_text(record: Record) -> str:
    """Writes the result last, so that a cut shows. Raises RecordError at an illegal action."""
    blocks = [["Ultimate Gamble Chess"], list(_head(record)), list(_turns(record))]
    if record.result:
        blocks.append([f"Result: {result_text(record.result)}"])
        if record.result.note is not None:
            blocks[-1].insert(0, _field("Result note", record.result.note))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def result_text(result: Result) -> str:
    reason = result.reason.replace("_", " ")
    if result.winner:
        return f"{result.winner.title()} wins" + ("" if result.reason == UNSTATED else f" ({reason})")
    return f"draw ({reason})" if result.is_draw else f"no winner ({reason})"


def _field(name: str, value: object) -> str:
    """Writes a named line, and quotes a value that could be mistaken or would not come back the same."""
    text = str(value)
    is_plain = text and text.isprintable() and text == " ".join(text.split()) and text[0] != '"'
    has_comment = name not in ("White", "Black") and without_comments(text) != text
    if is_plain and not has_comment and not looks_like_turn(f"{name}: {text}"):
        return f"{name}: {text}"
    quoted = json.dumps(text, ensure_ascii=not text.isprintable())
    return f"{name}: {quoted}"


def _head(record: Record) -> Iterator[str]:
    # The hints come first, where a reader that does not know them sees a title, and not a wrapped value.
    fields: dict[str, object] = {"Hints used": record.hints_used or None}
    for color, player in record.players.items():
        fields |= {color.title(): player.name, f"{color.title()} level": player.computer}
    commitment, seed, entropy = record.fairness
    fields |= {
        "House rules": options_text(record.options) or "none",
        "Position": record.position and position_text(record.position),
        "Clock": None if record.clock is None else _clock_text(record.clock),
        "Game": record.id,
        "Created": record.created_at,
        "Started": record.started_at,
        "Ended": record.ended_at,
        "Format": record.format,
        "Edition": record.options.edition,
        "Commitment": commitment,
        "Seed": seed,
    }
    fields |= {f"{name.title()} entropy": entropy[color] or None for name, color in COLORS.items()}
    return (_field(name, value) for name, value in fields.items() if value is not None)


def _clock_text(clock: dict[str, int]) -> str:
    if not clock:
        return "none"
    if "days" in clock:
        return f"{clock['days']} day" + ("" if clock["days"] == 1 else "s")
    minutes, seconds = divmod(clock["initial"], 60)
    initial = f"{clock['initial']} s" if seconds else f"{minutes} min"
    return f"{initial} + {clock['increment']} s"


def _turns(record: Record) -> Iterator[str]:
    lines: dict[str, list[str]] = {}
    for index, (before, action, _) in enumerate(play_through(record)):
        label = f"{before.turn_number}. {ACTOR_NAMES[before.turn].title()}"
        words = lines.setdefault("Deal" if index < _DEALT_CARDS and not record.position else label, [])
        # A wider gap sets the three steps apart.
        opens_step = before.decision in ("trade", "gamble") and not before.pending[-1].fewer_choices
        words.append(
            " " * (2 if opens_step and words else 0) + (UNKNOWN_CARD if index in record.unseen else action)
        )
    width = max(map(len, lines), default=0)
    return (f"{label:>{width}}  {' '.join(words)}" for label, words in lines.items())
