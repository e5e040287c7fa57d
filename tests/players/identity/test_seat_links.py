"""A link lends one seat of one game, and both the lender and the borrower can end it."""

from tests.support.matches import Match, closed_with, ok, refusal
from tests.support.players import Player


def lend(player, match):
    match.tokens["link"] = ok(player.post(f"/api/games/{match.id}/link"))["token"]
    return match.tokens["link"]


def end_link(match, asker):
    return match.server.http.delete(f"/api/games/{match.id}/link", headers=match.headers(asker))


def test_a_link_does_not_hold_in_a_rematch(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    match = fox.play(owl)
    token = lend(fox, match)
    ok(match.post("link", "resign"))
    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))
    rematch = Match(each_server, match.view()["rematch"]["id"], {"link": token})
    assert refusal(rematch.get("link")) == (403, "bad_token")
    assert refusal(owl.post("/api/me/seats", game=rematch.id, token=token)) == (403, "bad_token")
    assert match.view("link")["you"] == "white"
    assert lend(fox, rematch) != token and rematch.view("link")["you"] == "black"


def test_the_owner_or_the_borrower_ends_a_link_and_nothing_else(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    match, other, tokens = fox.play(owl), fox.play(owl), set()
    match.tokens["phone"] = fox.add_device().key
    lend(fox, other)
    for asker in ("white", "phone", "link"):
        tokens.add(lend(fox, match))
        assert {game["id"] for game in ok(fox.get("/api/me/devices"))["linked_games"]} == {match.id, other.id}
        ok(end_link(match, "black"))
        with match.socket("link") as borrowed, match.socket("white") as own:
            ok(end_link(match, asker))
            assert closed_with(borrowed) == 4403
            own.catch_up()
        assert refusal(match.get("link")) == (403, "bad_token")
    assert len(tokens) == 3 and other.view("link")["you"] == "white"
    assert refusal(end_link(match, None)) == (401, "no_seat")
    assert refusal(end_link(each_server.match(), "white")) == (422, "invalid_request")
