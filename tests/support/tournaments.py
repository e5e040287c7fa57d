"""Reaches a tournament on a running server as its organiser and players do."""

from tests.support.matches import Match, ok
from tests.support.players import Player
from tests.support.servers import wait_until

NAMES = ("Fox", "Owl", "Elk", "Bee", "Cat", "Doe", "Eel", "Yak")
SETTINGS = {"name": "Club night", "system": "round_robin", "clock": {"initial": 600}, "pause": 0}


class Tournament:
    def __init__(self, server, players=0, **settings):
        self.server, self.organiser = server, Player.create(server, "Host")
        self.id = ok(self.organiser.post("/api/tournaments", **SETTINGS | settings))["id"]
        self.path, self.players = f"/api/tournaments/{self.id}", []
        for _ in range(players):
            ok(self.post(self.newcomer(), "join"))

    def newcomer(self):
        self.players.append(Player.create(self.server, NAMES[len(self.players) % len(NAMES)]))
        return self.players[-1]

    def post(self, player, what, /, **body):
        return player.post(f"{self.path}/{what}", **body)

    def organise(self, what, /, **body):
        ok(self.post(self.organiser, what, **body))
        return self

    def view(self):
        return ok(self.server.http.get(self.path))

    def until(self, condition):
        return wait_until(lambda: condition(view := self.view()) and view)

    def round(self, number):
        """Waits for the round, and returns its pairings."""
        return self.until(lambda view: len(view["rounds"]) >= number)["rounds"][number - 1]["pairings"]

    def points(self):
        """Returns the players' points in the order in which they joined."""
        points = {standing["player"]: standing["points"] for standing in self.view()["standings"]}
        return [points[player.id] for player in self.players]

    def match(self, pairing, seat=("white", "black")):
        """Returns the pairing's game, with these seats taken."""
        keys = {player.id: player.key for player in self.players}
        match = Match(
            self.server, pairing["game"], {each: keys.get(pairing[each]) for each in ("white", "black")}
        )
        for color in seat:
            ok(match.post(color, "join", entropy=color))
        return match

    def play_round(self, number):
        """Plays the round's games. In each, whoever joined the tournament first wins."""
        order = [player.id for player in self.players]
        for pairing in self.round(number):
            if "result" not in pairing:
                loser = max(("white", "black"), key=lambda color: order.index(pairing[color]))
                self.match(pairing).resign_after_a_turn_each(loser)
        return self.until(
            lambda view: all("result" in each for each in view["rounds"][number - 1]["pairings"])
        )
