"""No way leads round a block or a sanction."""

import secrets

import pytest

from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until
from tests.support.tournaments import SETTINGS, Tournament

DAYS = {"clock": {"days": 3}}


def block(player, other):
    ok(player.request("PUT", f"/api/me/blocks/{other.id}"))


def rename(player, name, **body):
    ok(player.request("PATCH", "/api/me", json={"name": name, **body}))


def merge(kept, merged):
    code = ok(kept.post("/api/me/codes"))["code"]
    ok(kept.server.http.post("/api/me/devices", json={"code": code, "key": merged.key, "merge": True}))


@pytest.mark.parametrize("cause", ["the sender blocks", "the other blocks", "suspension", "merge"])
def test_what_was_offered_is_neither_listed_nor_accepted(admin, fox, owl, cause):
    challenge, link, finished = owl.invite(opponent=fox.id), owl.invite(), owl.play(fox)
    ok(finished.post("white", "resign"))
    ok(finished.post("white", "rematch", answer="offer"))
    assert [row.get("waiting") for row in fox.games()] == [True, True]
    if cause == "suspension":
        ok(admin.handle(owl, "suspend", note="Spam"))
    elif cause == "merge":
        block(fox, twin := Player.create(admin.server))
        merge(twin, owl)
    else:
        block(*((owl, fox) if cause == "the sender blocks" else (fox, owl)))
    assert not any(row.get("waiting") for row in fox.games())
    assert refusal(fox.post(f"/api/games/{challenge.id}/join")) == (409, "game_over")
    assert refusal(fox.post(f"/api/games/{link.id}/join")) == (403, "unreachable")
    assert refusal(finished.post("black", "rematch", answer="accept")) == (409, "no_offer")


def test_a_new_name_does_not_reach_whom_the_chat_does_not(admin, fox, owl):
    elk = Player.create(admin.server, "Elk")
    running, finished, closed, other = owl.play(fox), owl.play(fox), owl.play(elk), owl.play(elk)
    ok(finished.post("white", "resign"))
    ok(admin.take(closed, "close"))
    block(fox, owl)

    def shown():
        return [each.view()["players"]["white"]["name"] for each in (running, finished, closed, other)]

    before = shown()[0]
    rename(owl, "I know where you live")
    assert shown() == [before, before, before, "I know where you live"]
    assert [each["name"] for each in ok(fox.get("/api/me/restrictions"))["blocks"]] == [before]
    ok(admin.handle(owl, "silence", note="Threats"))
    merge(Player.create(admin.server, "I still know"), owl)
    assert shown() == [before, before, before, "I know where you live"]


def test_a_reserved_seat_takes_no_new_name_to_a_blocker(admin):
    cup = Tournament(admin.server, 2).organise("start")
    (fox, owl), match = cup.players, cup.match(cup.round(1)[0], seat=())
    block(fox, owl)
    rename(owl, "You will pay")
    assert refusal(match.post(match.color_of(owl), "join", name="Really")) == (409, "chat_off")
    assert {each["name"] for each in cup.match(cup.round(1)[0]).view()["players"].values()} == {"Fox", "Owl"}


def test_neither_a_merge_nor_a_tournament_brings_a_forbidden_name_back(admin, owl):
    ok(admin.handle(owl, "rename", name="Guest"))
    merge(Player.create(admin.server, "Insult"), owl)
    assert ok(owl.get("/api/me"))["name"] == "Guest"
    assert refusal(owl.request("PATCH", "/api/me", json={"name": "Insult"})) == (403, "name_locked")
    ok(admin.handle(loud := Player.create(admin.server), "silence", note="Insults"))
    assert refusal(loud.post("/api/tournaments", **SETTINGS, public=True)) == (403, "silenced")


def test_the_lobby_leaves_out_the_other_side_of_a_block_for_those_two_alone(admin, fox, owl):
    elk, robot = Player.create(admin.server, "Elk"), Player.create(admin.server, "Robot", bot=True)
    invitations = [each.invite(public=True, **DAYS) for each in (fox, owl)]
    running = owl.play(elk, public=True, **DAYS)
    with fox.follow("lobby") as page, robot.follow("me"):
        block(fox, robot)
        block(owl, fox)
        page.until(lambda frame: owl.id not in str(frame) and robot.id not in str(frame))
        assert fox.id not in owl.get("/api/lobby").text
        assert not any(each.id in fox.get("/api/lobby").text for each in (owl, robot))
        for lobby in (elk.get("/api/lobby"), admin.server.http.get("/api/lobby")):
            assert all(each.id in lobby.text for each in (*invitations, running, robot))
        ok(owl.request("DELETE", f"/api/me/blocks/{fox.id}"))
        page.until(lambda frame: invitations[1].id in str(frame))
    for each in invitations:
        ok(each.post("white", "abort"))


def test_a_suspended_player_is_shown_nowhere_in_public(admin, fox, owl):
    rename(owl, name := f"Owl{secrets.token_hex(4)}")
    rated = owl.play(fox, rated=True, **DAYS)
    rated.resign_after_a_turn_each(rated.color_of(fox))
    wait_until(lambda: "rating" in ok(owl.get("/api/me")))
    owl.play(fox, public=True, **DAYS)
    cup = Tournament(admin.server, 1, public=True)
    ok(cup.post(owl, "join"))
    cup.organise("start")
    pages = [
        "/api/lobby",
        "/api/leaderboard",
        "/leaderboard",
        cup.path,
        f"{cup.path}/table.csv",
        f"/t/{cup.id}",
    ]
    pages += [f"/p/{owl.id}", f"/api/players/{owl.id}"]

    def naming():
        return [path for path in pages if name in admin.server.http.get(path).text]

    assert naming() == pages
    ok(admin.handle(owl, "suspend", note="Spam"))
    assert naming() == [] and name in owl.get(f"/p/{owl.id}").text
    ok(admin.handle(owl, "lift", kind="suspension"))
    assert naming() == pages


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_nobody_waits_for_a_suspended_player_in_a_tournament(admin, system):
    cup, later = Tournament(admin.server, 4, system=system), Tournament(admin.server)
    rude = cup.players[0]
    ok(later.post(rude, "join"))
    (own,) = (each for each in cup.organise("start").round(1) if rude.id in (each["white"], each["black"]))
    ok(admin.handle(rude, "suspend", note="Spam"))
    assert Match(admin.server, own["game"], {}).view()["result"]["reason"] == "forfeit"
    assert later.view()["players"] == []
    cup.until(lambda view: any("result" in each for each in view["rounds"][0]["pairings"]))
    cup.play_round(1)
    assert not any("game" in each for each in cup.round(2) if rude.id in (each["white"], each["black"]))
    assert refusal(cup.post(rude, "join")) == (403, "suspended")


def test_a_block_gives_way_only_in_a_tournament_that_both_have_joined(admin):
    cup, robot = Tournament(admin.server, 2), Player.create(admin.server, "Robot", bot=True)
    fox, owl = cup.players
    for blocked in (owl, robot):
        block(fox, blocked)
    block(robot, cup.organiser)
    assert refusal(cup.post(cup.organiser, "add", bot=robot.id)) == (403, "unreachable")
    ok(robot.request("DELETE", f"/api/me/blocks/{cup.organiser.id}"))
    cup.players.append(robot)
    cup.organise("add", bot=robot.id).organise("start")
    for number in (1, 2, 3):
        cup.play_round(number)
    pairings = [each for it in cup.view()["rounds"] for each in it["pairings"]]
    played = {frozenset((each["white"], each["black"])) for each in pairings if "game" in each}
    assert played == {frozenset((fox.id, owl.id)), frozenset((owl.id, robot.id))}


def test_a_challenge_can_be_reported_and_the_report_keeps_the_name(admin, fox):
    rude = Player.create(admin.server, "<Insult>")
    challenge = rude.invite(opponent=fox.id)
    assert refusal(Player.create(admin.server).post(f"/api/games/{challenge.id}/report", text="x")) == (
        401,
        "no_seat",
    )
    block(fox, rude)
    ok(fox.post(f"/api/games/{challenge.id}/report", text="That name"))
    rename(rude, "Lamb")
    (report,) = admin.details(challenge)["reports"]
    assert (report["reported_id"], report["reported_name"]) == (rude.id, "<Insult>")
    for path in (f"/reports?after={report['id'] - 1}".removesuffix("?after=0"), f"/players/{rude.id}"):
        assert "&lt;Insult&gt;" in admin.page(path).text
