"""Each measure is confirmed, reaches the players, and is audited."""

import re

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from app.store.db.engine import connect
from app.store.db.tables import metadata
from tests.support.admins import ADMIN_ON, Desk, hidden_fields
from tests.support.matches import Match, ok, refusal


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def last_event(socket, kind):
    socket.until(lambda seen: seen.events[-1]["type"] == kind)
    return {name: value for name, value in socket.events[-1].items() if name not in ("n", "type")}


def tables_with(server, text):
    engine = connect(server.database_url)
    with engine.connect() as connection:
        found = {
            name
            for name, table in metadata.tables.items()
            if any(text in str(row) for row in connection.execute(select(table)).mappings())
        }
    engine.dispose()
    return found


def test_nothing_happens_unconfirmed_or_to_an_unknown_game(desk):
    match = desk.server.match()
    bodies = {
        "reveal": {},
        "delete": {},
        "end": {"note": "x"},
        "seat-link": {"seat": "white"},
        "remove-message": {"message": 1},
    }
    for measure, body in bodies.items():
        assert refusal(desk.take(match, measure, confirm=False, **body)) == (422, "invalid_request")
        for unknown in ("nothing", "no%00thing"):
            assert refusal(desk.take(Match(desk.server, unknown, {}), measure, **body)) == (404, "not_found")
    assert desk.audit(match) == []
    assert desk.page("/games/no%00thing").status_code == 404


def test_ending_a_game(desk):
    match = desk.server.match(clock={"initial": 600, "increment": 0})
    result = {"reason": "admin", "winner": "black", "note": "White asked for it"}
    for note in (" ", "a\nb", "x" * 201):
        assert refusal(desk.take(match, "end", note=note)) == (422, "invalid_request")
    with match.socket("white") as white:
        first = ok(desk.take(match, "end", winner="black", note="White asked for it"))
        assert last_event(white, "end") == white.view["result"] == result
    assert ok(desk.take(match, "end", winner="black", note="White asked for it")) == first
    assert refusal(desk.take(match, "end", winner="white", note="Second thoughts")) == (409, "game_over")
    assert desk.audit(match) == [("end", result)]
    assert desk.dossier(match)["check"]["ok"]


def test_nobody_wins_an_invitation(desk):
    match = Match.invite(desk.server)
    assert refusal(desk.take(match, "end", winner="white", note="x")) == (409, "not_started")
    assert refusal(desk.take(match, "reveal")) == (409, "not_started")
    assert desk.submit(f"/games/{match.id}/end", note="Spam").status_code == 303
    assert match.view()["result"] == {"reason": "admin", "note": "Spam"}
    assert desk.page(f"/games/{match.id}").status_code == 200


def test_deleting_a_game_leaves_only_its_audit_row(desk):
    match = desk.server.match()
    ok(match.get(None, "history"))
    with match.socket("black") as black:
        ok(desk.take(match, "delete"))
        assert close_code(black) == 4404
    assert refusal(match.get(None)) == refusal(match.get(None, "history")) == (404, "not_found")
    players = {"white": {"name": "Fox"}, "black": {"name": "Owl"}}
    assert desk.audit(match) == [("delete", {"status": "playing", "players": players})]
    assert tables_with(desk.server, match.id) == {"audit"}
    assert "Deleted the running game of Fox and Owl" in desk.page("/audit").text


def test_a_removed_message_is_stored_nowhere(desk):
    match, rude = desk.server.match(), "something very rude"
    for text in (rude, "sorry"):
        ok(match.post("black", "chat", id=text[:3], text=text))
    message = match.events()[-2]
    number = message["n"]
    assert tables_with(desk.server, rude) == {"entries"}
    with match.socket("white") as white:
        for _ in range(2):
            ok(desk.take(match, "remove-message", message=number))
        assert last_event(white, "chat_removed") == {"message": number}
    removed, kept, _ = match.events()[-3:]
    assert removed == {"type": "chat", "by": "black", "at": message["at"], "n": number, "removed": True}
    assert kept["text"] == "sorry"
    ok(match.post("black", "chat", id=rude[:3], text=rude))
    assert tables_with(desk.server, rude) == set()
    assert desk.audit(match) == [("remove_message", {"message": number, "by": "black"})]
    for other in (1, 0, 10**30):
        assert refusal(desk.take(match, "remove-message", message=other)) == (404, "not_found")


def test_a_new_seat_link_revokes_the_old_token(desk):
    match = desk.server.match()
    hand = match.view("white")["position"]["white"]["hand"]
    with match.socket("white") as white, match.socket("black") as black:
        issued = ok(desk.take(match, "seat-link", seat="white"))
        assert close_code(white) == 4403
        assert last_event(black, "seat_reissued") == {"seat": "white"}
    assert refusal(match.get("white")) == (403, "bad_token")
    assert issued["url"] == f"{match.url}#seat={issued['token']}"
    match.tokens["white"] = issued["token"]
    assert match.view("white")["position"]["white"]["hand"] == hand
    match.play("P@e2")
    assert desk.audit(match) == [("seat_link", {"seat": "white"})]
    assert issued["token"] not in desk.server.log and not tables_with(desk.server, issued["token"])


def test_reloading_the_new_link_keeps_it(desk):
    match = desk.server.match()
    path = f"/games/{match.id}/seat-link?seat=black"
    form = hidden_fields(desk.page(path))
    first, again = (
        re.search('#seat=([^"]+)', desk.browser.post(f"/admin{path}", data=form).text)[1] for _ in range(2)
    )
    match.tokens["black"] = first
    assert first == again and match.view("black")["you"] == "black"
    assert len(desk.audit(match)) == 1


def test_only_a_persons_seat_gets_a_link(desk):
    for match in (Match.invite(desk.server), desk.server.match(computer=1)):
        assert refusal(desk.take(match, "seat-link", seat="black")) == (409, "no_player")
    match = desk.server.match()
    assert refusal(desk.take(match, "seat-link", seat="black", token=match.tokens["white"])) == (
        422,
        "invalid_request",
    )


def test_a_measure_makes_no_action_stale(desk):
    match = desk.server.match()
    version = match.view()["version"]
    ok(desk.take(match, "reveal"))
    ok(desk.take(match, "seat-link", seat="black"))
    ok(match.attempt("white", "P@e2", version=version))


def test_measures_reach_the_sockets_of_another_process(start_server, postgres):
    url = postgres.new_database()
    desk, match = Desk(start_server(database_url=url, env=ADMIN_ON)), start_server(database_url=url).match()
    with match.socket("white") as white, match.socket("black") as black:
        ok(desk.take(match, "seat-link", seat="white"))
        assert close_code(white) == 4403
        ok(desk.take(match, "delete"))
        assert close_code(black) == 4404
