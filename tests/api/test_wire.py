"""Checks that the server's answers, its schema and the browser's types agree."""

import json
import random
import re

import jsonschema_rs

from app.main import create_app
from app.settings import Settings
from scripts.wire_types import TARGET, declarations
from tests.support.matches import ok
from tests.support.servers import ROOT


def test_the_browsers_types_are_up_to_date():
    assert TARGET.read_text("utf-8") == declarations(), "run: python -m scripts.wire_types"


def test_the_reference_names_every_route():
    reference = (ROOT / "docs/api.md").read_text("utf-8")
    paths = create_app(Settings()).openapi()["paths"]
    # The reference shortens a route to what follows its last id.
    tails = {path: re.split(r"\{\w+\}", path)[-1] or re.sub(r"\{\w+\}", "{id}", path) for path in paths}
    assert [
        path
        for path, tail in tails.items()
        if tail not in reference and tail.removeprefix("/admin/api") not in reference
    ] == []


def test_frames_and_views_hold_exactly_the_fields_of_their_schema(server):
    components = server.http.get("/openapi.json").json()["components"]
    for schema in components["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False

    def check(name, value):
        jsonschema_rs.Draft202012Validator(
            {"$ref": f"#/components/schemas/{name}", "components": components}
        ).validate(value)

    match = server.match(clock={"initial": 600, "increment": 0})
    with match.socket("white") as white:
        match.play("P@e2")
        ok(match.undo("white"))
        match.play_randomly(random.Random(0), 40)
        ok(match.post("black", "chat", id="c", text="hi"))
        ok(match.post("black", "draw", answer="offer"))
        assert white.act("nonsense")["type"] == "error"
        check("View", match.view(match.view()["actor"]))
        ok(match.post("black", "resign"))
        white.catch_up()
    for text in white.texts:
        check("ServerFrame", json.loads(text))
    check("View", white.view)
    check("History", ok(match.get(None, "history")))
    check("RecordDocument", ok(match.get(None, "record")))
