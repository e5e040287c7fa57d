"""Checks that the admin's timeline and the players' log tell every event in the same sentence."""

import json
import subprocess
from itertools import product
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from app.admin.wording import ENGLISH, Wording
from app.games.model.events import Event
from app.words import WORDS

MODULES = Path(__file__).parents[2] / "app" / "static" / "js"
TELL_AT_THE_TABLE = """
import { readFileSync } from "node:fs";
const { language, words, houseRules, players, events } = JSON.parse(readFileSync(0, "utf-8"));
const document = { documentElement: { lang: language, dataset: {} } };
Object.assign(globalThis, { document, history: {}, gambleChessWords: words });
(await import("./i18n.js")).chooseVariants(houseRules);
const { eventText } = await import("./table/feedback/wording.js");
console.log(JSON.stringify(events.map((event) => eventText(event, { players }) ?? "")));
"""
VALUES = {
    "piece": "PNBRQK",
    "captured": "PQ",
    "card": range(1, 11),
    "face": range(1, 7),
    "change": (-2, 3),
    "count": (1, 2),
    "decision": ("move", "trade", "gamble", "shift"),
}


def samples_of(shape):
    """Yields the event with every combination of telling values, and with and without each optional field."""
    choices = {}
    for field, hint in get_type_hints(shape).items():
        values = get_args(hint) if get_origin(hint) is Literal else VALUES.get(field, [hint("4")])
        choices[field] = [*values, None] if field in shape.__optional_keys__ else values
    for values in product(*choices.values()):
        yield {field: value for field, value in zip(choices, values, strict=True) if value is not None}


# The end of a game is worded as a result, which names the winner at the table and the colour for the admin.
EVENTS = [event for shape in get_args(Event) for event in samples_of(shape) if event["type"] != "end"]


def told_at_the_table(words, events, players=()):
    """Runs the table's module. It calls a player without a name by their colour, as the timeline does."""
    given = {"language": words.language, "words": WORDS[words.language], "houseRules": words.house_rules}
    command = ["node", "--input-type=module", "--eval", TELL_AT_THE_TABLE]
    sent = json.dumps(given | {"players": dict(players), "events": events}).encode()
    return json.loads(subprocess.check_output(command, input=sent, cwd=MODULES))


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("house_rules", [(), ("card_seven_overflows", "shifter_promotes")])
def test_table_and_admin_tell_every_event_alike(language, house_rules):
    words = Wording(language, house_rules=house_rules)
    for event, at_the_table in zip(EVENTS, told_at_the_table(words, EVENTS), strict=True):
        sentence = words.event(event)
        assert at_the_table == ("" if event.get("decision") == "trade" else sentence), event
        assert sentence or event["type"] in ("chat", "chat_cleared"), event
        assert not set(sentence) & set("{}[]"), event


def test_every_sentence_is_told_for_some_event():
    keys = {key for key in WORDS["en"] if key.startswith("event.") and ".piece." not in key}
    sentences = {key.replace(".you", "") for key in keys} - {"event", "event.end"}

    class Keys(Wording):
        def t(self, key, /, **params):
            return key

    assert set(map(Keys().event, EVENTS)) - {""} == sentences


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (
            {"type": "promote", "by": "white", "piece": "Q", "at": "a1", "owner": "black"},
            "White promoted the opponent's pawn to a queen on a1",
        ),
        ({"type": "time_added", "seconds": 15, "seat": "black"}, "Black got 15 more seconds"),
        ({"type": "money", "by": "black", "change": -2}, "Black lost 2 money"),
        ({"type": "take", "by": "white", "piece": "R", "count": 1}, "White got a rook for free"),
        ({"type": "discard", "by": "white"}, "White discarded a card"),
    ],
)
def test_an_events_fields_choose_its_sentence(event, sentence):
    assert ENGLISH.event(event) == sentence


def test_a_players_name_is_not_taken_for_a_key():
    players = {"white": {"name": "[app.name]$&"}}
    told = told_at_the_table(ENGLISH, [{"type": "undo", "by": "white"}], players)
    assert told == ["[app.name]$& undid an action"]


def test_a_forfeit_of_both_players_is_no_draw():
    assert ENGLISH.result({"reason": "forfeit"}) == "No winner, forfeit"


def test_waits_are_told_in_their_two_largest_units():
    minutes = (0, 5, 65, 3 * 24 * 60 + 125)
    assert [ENGLISH.span(each * 60_000) for each in minutes] == [
        *("less than a minute", "5 min", "1 hr 5 min", "3 days 2 hr")
    ]
