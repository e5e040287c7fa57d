"""Nothing that the admin or the operator is shown depends on a running game's hands, draws or seed."""

import json
import random
import re
from functools import reduce

import pytest
from msgspec.structs import replace
from sqlalchemy import select, update

from app.api.admin import GUARDED
from app.games.model.game import encode_game
from app.games.storage.loading import load_game
from app.games.storage.tables import entries, games
from app.rules import IllegalAction, apply, commitment_of, new_game
from app.store.db.engine import connect, writing
from tests.support.admins import operate
from tests.support.matches import COLORS, Match, ok
from tests.support.players import Player

COMMANDS = ("list", "list --json", "show", "show --json", "export", "export --format csv")
# A form's fresh token or code may differ, and so may the server's health. So may the log's check and the
# summary's verdict, which notice cards that are not from the seed.
MAY_DIFFER = re.compile(
    r'name="(token|code)" value="[^"]+"|(?s:<section [^>]*id="health".*?</section>)'
    r'|"check": ?\{.*?\}|"differences": ?\[[^]]*\]|.*(replayed log\.|the seed gives\.)(</\w+>)*$'
    r'|(?s:id="summary".*?</h2>)| failed(?=")'
    r"|(?<=[>\n])[^<\n]*(are in order|in Ordnung|a fault|einen Fehler)[^<\n]*",
    re.M,
)


def all_paths(game_id, player_id):
    """Lists every route that can show something of a game, so that a new route is covered unasked."""
    return {
        route.path.removeprefix("/admin").format(game_id=game_id, player_id=player_id)
        for routes in GUARDED
        for route in (*routes.api.routes, *routes.pages.routes)
        if "GET" in route.methods and not re.search("/tournaments|/health", route.path)
    }


@pytest.fixture
def engine(admin):
    connected = connect(admin.server.database_url)
    yield connected
    connected.dispose()


@pytest.fixture
def all_shown(admin):
    """Collects every page, API answer, export and command's output for a game that has a chat message."""

    def collect(match):
        message = next(event["n"] for event in match.events() if event["type"] == "chat")
        shown, report = {}, admin.details(match)["reports"][0]["id"]
        for path in all_paths(match.id, match.view()["players"]["white"]["id"]):
            is_search = path.endswith(("games", ".csv", ".jsonl"))
            query = {"q": match.id} if is_search else {"seat": "white", "message": message}
            if path.endswith("/reports") and report > 1:
                query = {"after": report - 1}
            answer = admin.browser.get(f"/admin{path}", params=query)
            assert answer.status_code == 200 or "The game is over." in answer.text, path
            shown[path] = answer.text
        for command in COMMANDS:
            shown[command] = operate(admin.server.database_url, *command.split(), match.id, status=None)
            assert not shown[command].startswith("gamble-chess:")
        return shown

    return collect


def running_game(server, seed):
    while True:
        match = Player.create(server, "Fox").play(Player.create(server, "Owl"))
        ok(match.post("white", "chat", id="1", text="Good luck"))
        ok(match.post("black", "report", text="Too friendly"))
        match.play_randomly(random.Random(seed), 20 * seed)
        held = {card for color in COLORS for card in match.view(color)["position"][color]["hand"]}
        # Where a held card's twin was shown, `redealt` could take the wrong one of the two for the secret.
        if held and not held & set(match.view()["position"]["discards"]):
            return match


def redealt(game, log, rng):
    """Returns the same public game with another seed, and with other cards in the hands."""
    held, rows = [list(hand) for hand in game.state.hands], []
    for row in reversed(log):
        actions, events = row["actions"].split(), json.loads(row["events"])
        places = [index for index, action in enumerate(actions) if action.startswith("card:")]
        for place, draw in zip(places, (event for event in events if event["type"] == "draw"), strict=True):
            if draw["card"] in (hand := held[COLORS.index(draw["by"])]):
                hand.remove(draw["card"])
                draw["card"] = rng.choice([card for card in range(1, 11) if card != draw["card"]])
                actions[place] = f"card:{draw['card']}"
        rows.insert(0, row | {"actions": " ".join(actions), "events": json.dumps(events)})
    try:
        state = reduce(apply, " ".join(row["actions"] for row in rows).split(), new_game(game.state.options))
    except IllegalAction:
        return redealt(game, log, rng)
    if state.hands == game.state.hands:
        return redealt(game, log, rng)
    return replace(game, state=state, seed=rng.randbytes(32).hex()), rows


def differing_outputs(engine, all_shown, match):
    """Names the outputs that change when only the game's secrets do."""
    with engine.connect() as connection:
        game = load_game(connection, match.id)
        query = select(entries).where(entries.c.game_id == match.id).order_by(entries.c.seq)
        log = [dict(row) for row in connection.execute(query).mappings()]

    def shown_for(variant, rows):
        with writing(engine) as connection:
            connection.execute(
                update(games).where(games.c.id == match.id).values(snapshot=encode_game(variant))
            )
            for row in rows:
                connection.execute(
                    update(entries).where(entries.c.game_id == match.id, entries.c.seq == row["seq"]), row
                )
        shown = all_shown(match)
        assert not [name for name, text in shown.items() if variant.seed in text]
        return {
            name: MAY_DIFFER.sub("", text).replace(commitment_of(variant.seed), "")
            for name, text in shown.items()
        }

    # The real game is shown before and after, so that a change made by time alone is not taken for a leak.
    # If other games changed a differing output meanwhile, this is repeated. A leak differs in every round.
    for _ in range(4):
        before, twin, after = (
            shown_for(*each) for each in ((game, log), redealt(game, log, random.Random(0)), (game, log))
        )
        differing = {name for name in twin if twin[name] not in (before[name], after[name])}
        if all(before[name] == after[name] for name in differing):
            break
    return differing


@pytest.mark.complete
@pytest.mark.parametrize("seed", range(3))
def test_secrets_change_nothing_that_is_shown(admin, engine, all_shown, seed):
    assert differing_outputs(engine, all_shown, running_game(admin.server, seed)) == set()


def test_a_reveal_opens_the_game_but_never_its_seed(admin, engine, all_shown):
    match = running_game(admin.server, 1)
    with match.socket("white") as white, match.socket("black") as black:
        ok(admin.take(match, "reveal"))
        for player in (white, black):
            player.until(lambda seen: seen.events[-1]["type"] == "revealed" and seen.view["revealed"])
    assert [action for action, _ in admin.audit(match)] == ["reveal"]
    details = admin.details(match)
    for color in COLORS:
        assert details["view"]["position"][color]["hand"] == match.view(color)["position"][color]["hand"]
        assert "hand" not in match.view()["position"][color]
    here = f"/games/{match.id}"
    opened = {here, f"/api{here}", f"/api{here}/history", "show", "show --json"}
    assert differing_outputs(engine, all_shown, match) == opened


def test_a_reveal_holds_until_the_next_draw(admin):
    match = admin.server.match()
    ok(admin.take(match, "reveal"))
    card = match.view("white")["position"]["white"]["hand"][0]
    match.play("P@e2 save pass P@e7 save")
    assert admin.details(match)["view"]["position"]["white"]["hand"] == [card]
    match.play("draw")
    details = admin.details(match)
    assert details["masked"] and details["timeline"][-1]["actions"] == ["draw", "card:?"]
    ok(admin.take(match, "reveal"))
    assert not admin.details(match)["masked"]
    assert (
        [event["type"] for event in match.events("black")].count("revealed") == len(admin.audit(match)) == 2
    )


def test_a_finished_game_shows_its_own_seed_but_not_its_rematchs(admin, engine, all_shown):
    match = running_game(admin.server, 0)
    ok(match.post("white", "resign"))
    for color in COLORS:
        ok(match.post(color, "rematch", answer="offer"))
    view = match.view()
    with engine.connect() as connection:
        running_seed = load_game(connection, view["rematch"]["id"]).seed
    shown = all_shown(match)
    assert view["fairness"]["seed"] in shown["show"] and "card:?" not in shown["show"]
    assert not [name for name, text in shown.items() if running_seed in text]
    assert admin.details(Match(admin.server, view["rematch"]["id"], {}))["masked"]
