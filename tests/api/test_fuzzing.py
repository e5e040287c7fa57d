"""Generated requests and frames find no 500, no hang and no changed state."""

import json
import re

import pytest
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from app.main import create_app
from app.rules.model.notation import ACTIONS
from app.settings import Settings
from tests.support.fuzzing import ANY_TEXT, JSON, examples

DOCUMENT = create_app(Settings()).openapi()
SCHEMA = schemathesis.openapi.from_dict(DOCUMENT)
OPERATIONS = [
    (path, method.upper())
    for path, methods in DOCUMENT["paths"].items()
    for method in methods
    # The admin's routes would all be refused for the missing login.
    if not path.startswith("/admin/")
]


@pytest.mark.complete
@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_an_operation_keeps_to_its_schema(each_server, path, method):
    operation = SCHEMA[path][method]
    match = each_server.match()
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @examples(25)
    @given(st.one_of(modes), st.sampled_from(["white", "white", None, "unknown game"]))
    def check(case, caller):
        if caller != "unknown game" and "{game_id}" in path:
            case.path_parameters["game_id"] = match.id
        before = match.view("white"), match.events()
        headers = match.headers(caller) if caller == "white" else {}
        response = case.call(base_url=each_server.url, headers=headers, timeout=60)
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        case.validate_response(response, checks=checks)
        if method == "GET" or response.status_code >= 400:
            assert (match.view("white"), match.events()) == before

    check()


def test_the_server_gives_the_schema_that_is_fuzzed(server):
    assert server.http.get("/openapi.json").json() == DOCUMENT


def test_the_api_docs_need_no_other_server(server):
    links = re.findall(r'(?:src|href)="([^"]+)"', server.http.get("/docs").text)
    assert len(links) >= 2
    assert all(link.startswith("/") and server.http.get(link).is_success for link in links)


FRAMES = st.fixed_dictionaries(
    {"type": st.sampled_from(["action", "action", "undo", "chat"]) | JSON},
    optional={
        "id": ANY_TEXT | JSON,
        "version": st.integers(0, 3) | JSON,
        "action": st.sampled_from(sorted(ACTIONS)) | ANY_TEXT | JSON,
        "text": ANY_TEXT | JSON,
        "think_ms": JSON,
    },
)
WELL_FORMED = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["action", "chat"]),
        "id": ANY_TEXT,
        "version": st.just(1) | st.integers(),
        "action": st.sampled_from(sorted(ACTIONS)) | ANY_TEXT,
        "text": ANY_TEXT,
        "think_ms": st.integers(),
    }
)


def test_every_frame_gets_one_answer_and_a_refused_one_changes_nothing(each_server):
    match = each_server.match(clock={"initial": 10_000})
    with match.socket("white") as socket:

        @examples(400)
        @given((FRAMES | WELL_FORMED | JSON).map(json.dumps) | st.text() | st.binary())
        def check(frame):
            before = socket.view, len(socket.events)
            socket.connection.send(frame)
            answer = socket.next("ack", "error")
            socket.catch_up()
            assert answer["type"] == "ack" or (socket.view, len(socket.events)) == before

        check()
        assert socket.view == match.view("white")
