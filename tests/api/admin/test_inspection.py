"""Tests one game's timeline, and the check of its log."""

import hmac
import random

import jsonschema_rs
import pytest
from sqlalchemy import delete, update

from app.admin.wording import Wording
from app.games.storage.tables import entries
from app.store.db.engine import connect, writing
from app.words import translate
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.diagrams import position
from tests.support.matches import ok
from tests.support.servers import wait_until


def test_the_timeline_settles_whether_a_move_came_in_time(start_server, database_url):
    server = start_server(database_url=database_url, env=ADMIN_ON)
    admin, match = AdminClient(server), server.match(clock={"initial": 600, "increment": 0})

    def kinds():
        return [item["kind"] for item in admin.details(match)["timeline"]]

    match.play("P@e2")
    ok(match.undo("white"))
    match.play("P@d2 save pass P@d7 save pass")
    with match.socket("white"), match.socket("white"), match.socket():
        wait_until(lambda: ok(admin.get("overview"))["connected"] == {"players": 1, "spectators": 1})
    wait_until(lambda: "disconnect" in kinds())
    ok(match.post("black", "draw", answer="offer"))
    ok(match.post("white", "chat", id="1", text="No thanks"))
    server.advance(1)
    server.sleep(3600)
    server.advance(100)
    match.play("d2d3", think_ms=0)
    server.advance(600)
    wait_until(lambda: "timeout" in kinds())

    # A loaded machine can stall for long enough to make short outages of its own.
    timeline = [
        item for item in admin.details(match)["timeline"] if item.get("until", 1e99) - item["at"] >= 3_600_000
    ]
    assert [item["kind"] for item in timeline] == [
        *("create", "start", "action", "undo", *["action"] * 6),
        *("connect", "disconnect", "draw_offer", "chat", "outage", "action", "timeout"),
    ]
    assert [item["actions"] for item in timeline if "undone" in item] == [["P@e2"]]
    move, flag = timeline[-2:]
    assert (move["by"], move["turn"], move["clock"]["refund"]) == ("white", 3, 1000)
    assert 100_000 <= move["clock"]["elapsed"] < 200_000
    assert move["clock"]["left"] == 600_000 - move["clock"]["elapsed"] + 1000
    assert flag["by"] == "white" and flag["clock"]["left"] < 0
    page = admin.page(f"/games/{match.id}").text
    for words in ("undone", "Disconnected", "Offered a draw", "No thanks", "away for 1 h", "The flag fell"):
        assert words in page
    assert "The dice and cards are in order" in page


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (delete(entries), "The log has 6 of the game's 7 entries."),
        (update(entries).values(actions="P@a2"), "differs from its log in: board."),
        (update(entries).values(actions="e1e8"), "Action 3, in turn 1, is illegal."),
        (update(entries).values(events="[{"), "The log cannot be read."),
    ],
)
def test_the_check_finds_a_damaged_log(admin, damage, complaint):
    match = admin.server.match()
    match.play("P@e2 save pass P@e7 save")
    assert admin.details(match)["check"] == {"ok": True, "differences": []}
    engine = connect(admin.server.database_url)
    with writing(engine) as connection:
        connection.execute(damage.where(entries.c.game_id == match.id, entries.c.seq == 2))
    engine.dispose()
    check = admin.details(match)["check"]
    assert not check["ok"] and complaint in check["differences"][0]
    assert "The check has found a fault" in admin.page(f"/games/{match.id}").text


def test_the_check_finds_a_roll_that_the_seed_does_not_give(admin):
    verdicts = []
    for face in range(1, 7):
        match = admin.server.match(chance=f"die:{face}")
        match.play("P@e2 save roll")
        roll = admin.details(match)["check"]["differences"][:1]
        ok(match.post("white", "resign"))
        fairness = match.view()["fairness"]
        digest = hmac.digest(bytes.fromhex(fairness["seed"]), b"::2", "sha256")
        fair = int.from_bytes(digest) % 6 + 1 == face
        verdicts.append(roll == ([] if fair else ["Action 6, in turn 1, is not what the seed gives."]))
    assert all(verdicts)


def test_random_games_pass_the_check(admin):
    match = admin.server.match()
    for seed in range(4):
        match.play_randomly(random.Random(seed), 15)
        for color in ("white", "black"):
            match.undo(color)
        assert admin.details(match)["check"]["ok"]


def test_the_page_says_who_decides_and_tells_each_turn_in_words(admin):
    match = admin.server.match(chance="die:3")
    match.play("P@e2")
    ok(match.undo("white"))
    match.play("P@d2 save roll P@d7")
    asked_at = admin.details(match)["timeline"][-1]["at"]
    ok(match.post("white", "chat", id="1", text="Your go"))
    details, history = admin.details(match), ok(admin.get(f"games/{match.id}/history"))
    assert details["waiting_since"] == asked_at
    assert [item.get("moment") for item in details["timeline"]] == [None, 0, None, 0, 1, 2, 3, 4, 4]
    assert len(history["steps"]) == 4
    assert admin.get(f"games/{match.id}/history").headers["content-encoding"] == "gzip"
    english, german = (admin.page(f"/games/{match.id}?language={code}").text for code in ("en", "de"))
    for words in ("Owl (Black) is buying or saving", "White rolled 3: +3 money", "Turn 2: Black"):
        assert words in english
    assert "Weiß würfelt 3: +3 Geld" in german


def test_every_event_of_random_games_has_a_whole_sentence(admin):
    match = admin.server.match()
    match.play_randomly(random.Random(3), 120)
    match.post("white", "resign")
    for item in admin.details(match)["timeline"]:
        for language in ("en", "de"):
            sentences = Wording(language).play(item)
            assert "{" not in "".join(sentences)
            assert sentences or "actions" not in item, item


def test_nothing_links_to_a_deleted_game(admin):
    match = admin.server.match()
    ok(admin.take(match, "reveal"))
    ok(match.post("white", "resign"))
    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))
    pages = ("/audit", f"/games/{match.view()['rematch']['id']}")
    assert all(f'/games/{match.id}"' in admin.page(path).text for path in pages)
    ok(admin.take(match, "delete"))
    for path in pages:
        text = admin.page(path).text
        assert match.id in text and f"/games/{match.id}" not in text


def test_answers_hold_exactly_the_fields_of_their_schema(admin):
    document = admin.server.http.get("/openapi.json").json()
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    match = admin.server.match(clock={"initial": 600})
    match.play_randomly(random.Random(0), 12)
    ok(admin.take(match, "reveal"))
    for path in ("overview", "games", "games/{game_id}", "audit"):
        content = document["paths"][f"/admin/api/{path}"]["get"]["responses"]["200"]["content"]
        schema = content["application/json"]["schema"] | {"components": document["components"]}
        jsonschema_rs.validate(schema, ok(admin.get(path.format(game_id=match.id))))


def test_a_games_page_follows_its_house_rules(admin):
    match = admin.server.match(options={"card_seven_overflows": True, "saving": 5})
    match.arrange(position(white={"hand": [7]}))
    match.play("pass pass play:7")
    page = admin.page(f"/games/{match.id}").text
    assert "What goes over 19, the opponent loses" in page
    assert translate("en", "option.saving.effect", value=5) in page
