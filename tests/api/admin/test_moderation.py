"""Each intervention is confirmed, reaches the players, and is audited."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from app.api.admin import GUARDED
from tests.support.admins import ADMIN_ON, AdminClient, hidden_fields, tables_with
from tests.support.matches import Match, ok, refusal
from tests.support.servers import wait_until


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def last_event(socket, kind):
    socket.until(lambda seen: seen.events[-1]["type"] == kind)
    return {name: value for name, value in socket.events[-1].items() if name not in ("n", "type")}


def test_nothing_happens_unconfirmed_or_to_an_unknown_game(admin):
    match = admin.server.match()
    bodies = {
        "reveal": {},
        "delete": {},
        "end": {"note": "x"},
        "seat-link": {"seat": "white"},
        "remove-message": {"message": 1},
    }
    for intervention, body in bodies.items():
        assert refusal(admin.take(match, intervention, confirm=False, **body)) == (422, "invalid_request")
        for unknown in ("nothing", "no%00thing"):
            assert refusal(admin.take(Match(admin.server, unknown, {}), intervention, **body)) == (
                404,
                "not_found",
            )
    assert admin.audit(match) == []
    assert admin.page("/games/no%00thing").status_code == 404


def test_ending_a_game(admin):
    match = admin.server.match(clock={"initial": 600, "increment": 0})
    result = {"reason": "admin", "winner": "black", "note": "White asked for it"}
    for note in (" ", "a\nb", "x" * 201):
        assert refusal(admin.take(match, "end", note=note)) == (422, "invalid_request")
    with match.socket("white") as white:
        first = ok(admin.take(match, "end", winner="black", note="White asked for it"))
        assert last_event(white, "end") == white.view["result"] == result
    assert ok(admin.take(match, "end", winner="black", note="White asked for it")) == first
    assert refusal(admin.take(match, "end", winner="white", note="Second thoughts")) == (409, "game_over")
    assert admin.audit(match) == [("end", result)]
    assert admin.details(match)["check"]["ok"]


def test_nobody_wins_an_invitation(admin):
    match = Match.invite(admin.server)
    assert refusal(admin.take(match, "end", winner="white", note="x")) == (409, "not_started")
    assert refusal(admin.take(match, "reveal")) == (409, "not_started")
    assert admin.submit(f"/games/{match.id}/end", note="Spam").status_code == 303
    assert match.view()["result"] == {"reason": "admin", "note": "Spam"}
    assert admin.page(f"/games/{match.id}").status_code == 200


def test_deleting_a_game_leaves_only_its_audit_row(admin):
    match = admin.server.match()
    ok(match.get(None, "history"))
    with match.socket("black") as black:
        wait_until(lambda: "presence" in tables_with(admin.server.database_url, match.id))
        ok(admin.take(match, "delete"))
        assert close_code(black) == 4404
    assert refusal(match.get(None)) == refusal(match.get(None, "history")) == (404, "not_found")
    players = {"white": {"name": "Fox"}, "black": {"name": "Owl"}}
    assert admin.audit(match) == [("delete", {"status": "playing", "players": players})]
    # The closed socket's count and the outbox's jobs go with the server's next rounds.
    wait_until(lambda: tables_with(admin.server.database_url, match.id) == {"audit"})
    assert "Deleted the running game of Fox and Owl" in admin.page("/audit").text


def test_a_removed_message_is_stored_nowhere(admin):
    match, rude = admin.server.match(), "something very rude"
    for text in (rude, "sorry"):
        ok(match.post("black", "chat", id=text[:3], text=text))
    message = match.events()[-2]
    number = message["n"]
    assert tables_with(admin.server.database_url, rude) == {"entries"}
    with match.socket("white") as white:
        for _ in range(2):
            ok(admin.take(match, "remove-message", message=number))
        assert last_event(white, "chat_removed") == {"message": number}
    removed, kept, _ = match.events()[-3:]
    assert removed == {"type": "chat", "by": "black", "at": message["at"], "n": number, "removed": True}
    assert kept["text"] == "sorry"
    ok(match.post("black", "chat", id=rude[:3], text=rude))
    assert tables_with(admin.server.database_url, rude) == set()
    assert admin.audit(match) == [("remove_message", {"message": number, "by": "black"})]
    for other in (1, 0, 10**30):
        assert refusal(admin.take(match, "remove-message", message=other)) == (404, "not_found")


def test_a_new_seat_link_revokes_the_old_token(admin):
    match = admin.server.match()
    hand = match.view("white")["position"]["white"]["hand"]
    with match.socket("white") as white, match.socket("black") as black:
        issued = ok(admin.take(match, "seat-link", seat="white"))
        assert close_code(white) == 4403
        assert last_event(black, "seat_reissued") == {"seat": "white"}
    assert refusal(match.get("white")) == (403, "bad_token")
    assert issued["url"] == f"{match.url}#seat={issued['token']}"
    match.tokens["white"] = issued["token"]
    assert match.view("white")["position"]["white"]["hand"] == hand
    match.play("P@e2")
    assert admin.audit(match) == [("seat_link", {"seat": "white"})]
    assert issued["token"] not in admin.server.log and not tables_with(
        admin.server.database_url, issued["token"]
    )


def test_reloading_the_new_link_keeps_it(admin):
    match = admin.server.match()
    path = f"/games/{match.id}/seat-link?seat=black"
    form = hidden_fields(admin.page(path))
    first, again = (
        re.search('#seat=([^"]+)', admin.browser.post(f"/admin{path}", data=form).text)[1] for _ in range(2)
    )
    match.tokens["black"] = first
    assert first == again and match.view("black")["you"] == "black"
    assert len(admin.audit(match)) == 1


def test_only_a_persons_seat_gets_a_link(admin):
    for match in (Match.invite(admin.server), admin.server.match(computer=1)):
        assert refusal(admin.take(match, "seat-link", seat="black")) == (409, "no_player")
    match = admin.server.match()
    assert refusal(admin.take(match, "seat-link", seat="black", token=match.tokens["white"])) == (
        422,
        "invalid_request",
    )


def test_a_measure_makes_no_action_stale(admin):
    match = admin.server.match()
    version = match.view()["version"]
    ok(admin.take(match, "reveal"))
    ok(admin.take(match, "seat-link", seat="black"))
    ok(match.attempt("white", "P@e2", version=version))


def test_measures_reach_the_sockets_of_another_process(start_server, postgres):
    url = postgres.new_database()
    admin, match = (
        AdminClient(start_server(database_url=url, env=ADMIN_ON)),
        start_server(database_url=url).match(),
    )
    with match.socket("white") as white, match.socket("black") as black:
        ok(admin.take(match, "seat-link", seat="white"))
        assert close_code(white) == 4403
        ok(admin.take(match, "delete"))
        assert close_code(black) == 4404


def test_no_winner_is_no_draw(admin):
    match = admin.server.match()
    draws = ok(admin.get("overview"))["results"]["draw"]
    ok(admin.take(match, "end", note="Closing time"))
    assert match.view()["score"] == {"white": 0, "black": 0}
    assert ok(admin.get("overview"))["results"]["draw"] == draws
    assert admin.find(q=match.id, result="draw") == []


def test_another_rematch_can_follow_a_deleted_one(admin):
    match = admin.server.match()
    ok(match.post("white", "resign"))

    def play_again():
        for color in ("white", "black"):
            ok(match.post(color, "rematch", answer="offer"))
        return match.view()["rematch"]

    first = play_again()
    with match.socket("white") as white:
        ok(admin.take(Match(admin.server, first["id"], {}), "delete"))
        white.until(lambda socket: socket.events[-1]["type"] == "rematch_deleted")
        assert list(white.view["rematch"]) == ["commitment"]
    second = play_again()
    assert second["id"] != first["id"] and second["commitment"] != first["commitment"]


def test_every_action_has_a_json_route_and_a_form():
    def posted_to(kind, prefix):
        routes = (route for each in GUARDED for route in getattr(each, kind).routes)
        return {route.path.removeprefix(prefix) for route in routes if "POST" in route.methods}

    assert posted_to("api", "/admin/api") == posted_to("pages", "/admin") > {"/games/{game_id}/end"}


@pytest.mark.parametrize(
    ("action", "form", "complaint"),
    [
        ("end", {"note": ""}, "Note: give the players a reason"),
        ("end", {"note": "x", "winner": "nobody"}, "Winner: Input should be"),
        ("remove-message", {"message": "first"}, "Message: Input should be a valid integer"),
        ("seat-link", {}, "Seat: Input should be"),
    ],
)
def test_a_bad_form_is_refused_by_its_fields_name(admin, action, form, complaint):
    match = admin.server.match()
    page = admin.browser.post(f"/admin/games/{match.id}/{action}", data=hidden_fields(admin.page()) | form)
    assert page.status_code == 422 and complaint in page.text
    assert admin.audit(match) == []


def test_a_forms_empty_fields_mean_no_winner_no_name_and_no_end(admin, fox):
    match = admin.server.match()
    renamed = admin.submit(f"/games/{match.id}/rename-seat?seat=white", name="")
    assert renamed.headers["location"] == f"/admin/games/{match.id}?done=rename-seat"
    admin.submit(f"/games/{match.id}/end", winner="", note="Größer & besser")
    assert match.view()["players"]["white"]["name"] == ""
    assert match.view()["result"] == {"reason": "admin", "note": "Größer & besser"}
    admin.submit(f"/players/{fox.id}/silence", note="Quiet", days="")
    admin.submit(f"/players/{fox.id}/suspend", note="Away", days="7")
    sanctions = ok(admin.get(f"players/{fox.id}"))["player"]["sanctions"]
    assert {each["kind"]: "ends_at" in each for each in sanctions} == {"silence": False, "suspension": True}
    assert "Suspended (7 days): Away" in admin.page("/audit").text
