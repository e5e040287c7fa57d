"""Tests the pictures that a messenger shows with a link."""

import html
import re
import struct

import pytest

from app.api.pictures.drawing import Note, drawing_of
from app.rules import WHITE
from app.study.puzzles.collection import all_puzzles
from tests.support.diagrams import position, state_of
from tests.support.matches import Match, ok


def picture_of(server, path):
    """Fetches the picture that the page names, as a messenger would."""
    address = html.unescape(re.search(r'og:image" content="([^"]+)', server.http.get(path).text)[1])
    answer = server.http.get(address)
    assert (answer.status_code, answer.headers["content-type"]) == (200, "image/png"), answer.text
    assert struct.unpack(">II", answer.content[16:24]) == (1200, 630)
    return answer.content


def test_a_moment_and_a_line_show_their_own_position(server):
    start = position(white={"hand": [7]})
    match = Match.start(server, position=start)
    match.play("e1e2 save pass e8e7")
    ok(match.post("black", "resign"))
    game = f"/g/{match.id}"
    end, first, second = (picture_of(server, game + query) for query in ("", "?at=0", "?at=1"))
    assert len({end, first, second}) == 3
    assert picture_of(server, f"{game}?at=0&line=e1e2") == second
    assert (
        picture_of(server, "/analysis?position=4k3/8/8/8/8/8/8/4K3_w_d4b1_0/0_-_-_7/-_-&line=e1e2") == second
    )


def test_a_running_game_s_picture_does_not_depend_on_the_hands(server):
    pictures = set()
    for hand in ([1, 2], [9, 10]):
        match = Match.start(server, position=position(white={"hand": hand}, black={"hand": hand}))
        match.play("e1e2")
        pictures |= {
            picture_of(server, f"/g/{match.id}{query}") for query in ("", "?at=0", "?at=0&line=e1d1")
        }
    assert len(pictures) == 1


def test_an_invitation_s_picture_shows_its_terms(server):
    clocks = (
        {},
        {"clock": {"days": 3}},
        {"clock": {"initial": 90, "increment": 2}},
        {"clock": {"initial": 1}},
    )
    terms = [*clocks, {"options": {"saving": 4}}, {"color": "black"}]
    assert len({picture_of(server, f"/g/{Match.invite(server, **each).id}") for each in terms}) == len(terms)


def test_a_puzzle_s_picture_shows_the_solver_s_cards_alone(server):
    first, second = list(all_puzzles())[:2]
    assert picture_of(server, f"/puzzles/{first}") != picture_of(server, f"/puzzles/{second}")
    drawing = drawing_of(
        state_of(white={"hand": [7]}, black={"hand": [2]}), open_hands=[WHITE], notes=[Note("hint")]
    )
    assert re.findall(r'href="#(card-\d+)" x', drawing) == ["card-7"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("games/unknown.png", 404),
        ("puzzles/unknown.png", 404),
        ("analysis.png?line=e1e5", 422),
        ("analysis.png?position=%3Cscript%3E", 422),
        ("analysis.png?rules=nonsense", 422),
    ],
)
def test_a_bad_link_has_no_picture(server, path, status):
    assert server.http.get(f"/pictures/{path}").status_code == status
