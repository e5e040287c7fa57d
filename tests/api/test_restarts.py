"""What was acknowledged is there after kill -9, and play goes on from it."""

from tests.support.diagrams import position
from tests.support.matches import COLORS, Match, ok
from tests.support.servers import wait_until


def test_every_kind_of_moment_survives_a_kill(start_server, database_url):
    server = start_server(database_url=database_url)
    in_card_9 = server.match(position(white={"hand": [9]}), chance="die:2 card:4 card:6")
    in_card_9.play("pass pass play:9")
    in_a_discard = server.match(position(black={"hand": [3, 8]}), chance="die:5")
    in_a_discard.play("pass pass roll")
    mid_turn = server.match()
    ok(mid_turn.attempt("white", "P@e2", id="first"))
    ok(mid_turn.post("black", "draw", answer="offer"))
    ok(mid_turn.post("black", "chat", id="c", text="Remis?"))
    finished = server.match()
    ok(finished.post("white", "resign"))
    ok(finished.post("white", "rematch", answer="offer"))
    invitation = Match.invite(server)
    commitment = ok(server.http.post("/api/seeds"))["commitment"]
    matches = (in_card_9, in_a_discard, mid_turn, finished)
    before = [(match.view(color), match.events(color)) for match in matches for color in COLORS]
    with mid_turn.socket() as spectator:
        mid_turn.socket("white")
        # The spectator is told once the arrival is stored.
        spectator.until(lambda socket: socket.presence["white"]["online"])

    server.restart()

    assert [(match.view(color), match.events(color)) for match in matches for color in COLORS] == before
    in_card_9.script("die:3")
    in_card_9.play("discard:4")
    assert (in_card_9.view()["position"]["white"]["money"], in_card_9.view()["actor"]) == (3, "black")
    ok(in_a_discard.attempt("black", "discard:8"))
    assert ok(mid_turn.attempt("white", "P@e2", id="first", version=1)) == {"version": 2}
    ok(mid_turn.undo("white"))
    ok(finished.post("black", "rematch", answer="accept"))
    invitation.join()
    assert server.match(commitment=commitment).view()["fairness"]["commitment"] == commitment
    wait_until(lambda: not ok(mid_turn.get(None, "presence"))["white"]["online"])
