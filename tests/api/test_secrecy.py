"""A hand, the seed and a token reach only those who may have them."""

import json
import random
import re

import pytest
from sqlalchemy import select

from app.games.live.rooms import Room
from app.games.model.game import Now, Seat, decode_game
from app.games.model.refusal import Refusal
from app.games.storage.saving import prepare_commit
from app.games.storage.tables import games
from app.games.transitions import acting, seating
from app.rules import BLACK, WHITE, Options
from app.rules.model.notation import ACTIONS
from app.store.db.engine import connect
from app.tables import metadata
from tests.support.matches import Match, ok

NOW = Now(0, 0)
PROBES = [action for action in ACTIONS if ":" in action or action.isalpha()]


class Listener:
    credential = None

    def __init__(self):
        self.heard = []

    def send(self, frame, can_wait=False):
        self.heard.append(frame)


class World:
    """Plays a game in which the secretive player draws only the card `hidden`, while the deck has one."""

    def __init__(self, secretive, hidden, seed):
        self.secretive, self.hidden, self.rng = secretive, hidden, random.Random(seed)
        self.room, self.listener, self.spectator = Room("g"), Listener(), Listener()
        self.game = seating.invitation("g", WHITE, Seat("", "w"), Options(), None, "00" * 32, NOW)
        self.room.admit(self.game, self.listener, 1 - secretive)
        self.room.admit(self.game, self.spectator, None)
        self.commit(seating.start(self.game, NOW, Seat("", "b"), self.chance))

    def chance(self, _game, state, _index):
        if state.decision == "die":
            return self.rng.choice(state.legal)
        shown_in_both = [card for card in state.legal if card not in self.hidden["either"]]
        public = self.rng.choice(shown_in_both)
        # Up to two cards stay secret; the others are the same in both worlds, and so can be shown.
        holds = state.hands[self.secretive].count(int(self.hidden["here"][5:]))
        secret = state.pending[-1].player == self.secretive and holds < 2 and not state.pending[-1].die
        return self.hidden["here"] if secret else public

    def commit(self, change):
        self.game = prepare_commit(self.game, change, NOW)[0]
        self.room.advance(self.game, change.events)

    def attempt(self, color, action):
        try:
            return acting.act(self.game, NOW, color, self.game.version, action, None, self.chance)
        except Refusal as refusal:
            return refusal.as_json()


@pytest.mark.parametrize("secretive", [WHITE, BLACK])
def test_two_games_that_differ_in_a_hidden_hand_look_the_same(secretive):
    compared = 0
    for seed in range(30):
        rng = random.Random(seed)
        either = [f"card:{card}" for card in rng.sample(range(1, 11), 2)]
        one, other = worlds = [World(secretive, {"here": card, "either": either}, seed) for card in either]
        while len(one.game.state.discards) < 20:
            color = one.game.actor
            common = sorted(set(one.game.state.legal) & set(other.game.state.legal))
            if color != secretive:
                assert one.game.state.legal == other.game.state.legal
            for probe in rng.sample(PROBES, 3):
                if probe not in common:
                    assert one.attempt(1 - secretive, probe) == other.attempt(1 - secretive, probe)
            if not common:
                break
            action = rng.choice(common)
            changes = [world.attempt(color, action) for world in worlds]
            if changes[0].game.status == "over":
                break
            for world, change in zip(worlds, changes, strict=True):
                world.commit(change)
            compared += 1
        assert one.game.state.hands[secretive] != other.game.state.hands[secretive]
        assert one.listener.heard == other.listener.heard
        assert one.spectator.heard == other.spectator.heard
    assert compared > 1000


def test_nothing_on_the_wire_depends_on_a_hidden_hand(each_server):
    def transcript(first, second):
        match = Match.invite(each_server)
        match.script(f"card:7 card:{first} card:{second} die:2 card:3 card:{first} die:5")
        match.join()
        with match.socket("white") as white, match.socket() as spectator:
            match.play("e1e2 save pass e8e7 save pass")
            match.play("pass pass pass pass pass draw pass pass pass pass pass roll")
            errors = [match.attempt("white", f"discard:{card}").text for card in (first, second)]
            match.play("discard:3 pass pass roll")
            for socket in (white, spectator):
                socket.catch_up()
        diffs = [text for text in white.texts + spectator.texts if json.loads(text)["type"] == "diff"]
        answers = [match.get(color, path).text for color in ("white", None) for path in ("", "events")]
        told = "\n".join([*diffs, *errors, *answers]).replace(match.id, "ID")
        assert match.view("black")["position"]["black"]["hand"] == sorted([first, first, second])
        return re.sub(r'"(created_at|commitment)":[^,]*', "", told)

    assert transcript(1, 2) == transcript(10, 9)


def test_tokens_are_stored_hashed_and_the_seed_stays_in_the_database(each_server):
    match = each_server.match()
    with match.socket("white") as socket:
        match.play("P@e2 save roll")
        socket.catch_up()
    bad_request = match.post(None, "join", token=match.tokens["white"] + "!", name=5).text
    engine = connect(each_server.database_url)
    with engine.connect() as connection:
        stored = repr([connection.execute(select(table)).all() for table in metadata.sorted_tables])
        stored += "".join(connection.scalars(select(games.c.snapshot)))
        seed = decode_game(connection.scalar(select(games.c.snapshot).where(games.c.id == match.id))).seed
    engine.dispose()
    told = "".join([*socket.texts, bad_request, each_server.http.get(f"/g/{match.id}").text, each_server.log])
    assert not [token for token in match.tokens.values() if token in stored + told]
    assert seed not in told
    ok(match.post("white", "resign"))
    assert match.view()["fairness"]["seed"] == seed
