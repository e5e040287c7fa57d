"""Lets players join and leave. Like all edits these are pure, and a repeated one changes nothing."""

from collections.abc import Set

from msgspec.structs import replace

from app.games.model.refusal import Refusal, id_reused
from app.players.privacy.mentions import PLACEHOLDER

from .model import MAX_PLAYERS, Entrant, Round, Tournament, Withdrawal

# Every game of a computer's seat takes the server's thinking time.
MAX_COMPUTERS = 16
MAX_BARRED = 500


def with_entrant(tournament: Tournament, place: int, entrant: Entrant) -> Tournament:
    entrants = tournament.entrants
    return replace(tournament, entrants=(*entrants[:place], entrant, *entrants[place + 1 :]))


def join(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Adds the entrant. Whoever has withdrawn may come back for the rounds that are left."""
    place, entrants = tournament.place_of(entrant.id), tournament.entrants
    if place is not None and not entrants[place].withdrawn:
        return tournament
    tournament.require_not_over()
    if entrant.id in tournament.barred:
        raise Refusal("removed", "the organiser has removed this player")
    if place is not None:
        return with_entrant(tournament, place, replace(entrant, rating=entrants[place].rating))
    if not tournament.takes_players:
        raise Refusal("tournament_started", "nobody joins a round robin late, or a Swiss in its last round")
    if len(entrants) >= (limit := MAX_PLAYERS[tournament.terms.system]):
        raise Refusal("tournament_full", f"this system takes {limit} players")
    if entrant.computer and sum(bool(each.computer) for each in entrants) >= MAX_COMPUTERS:
        raise Refusal("tournament_full", f"the computer takes {MAX_COMPUTERS} seats at most")
    if tournament.is_unseeded:
        return replace(tournament, entrants=(*entrants, entrant))
    return _seed_late(tournament, entrant)


def _seed_late(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Puts the entrant before the first who was seeded with a lower rating, and moves the others down."""
    entrants, rating = tournament.entrants, entrant.rating or 0
    lower = (place for place, each in enumerate(entrants) if each.rating is not None and each.rating < rating)
    place = next(lower, len(entrants))

    def moved(old: int) -> int:
        return old + (old >= place)

    def renumbered(each: Round) -> Round:
        pairings = (replace(it, players=(moved(it.players[0]), moved(it.players[1]))) for it in each.pairings)
        return Round(tuple(pairings), None if each.bye is None else moved(each.bye))

    seeded = (*entrants[:place], replace(entrant, rating=rating), *entrants[place:])
    return replace(tournament, entrants=seeded, rounds=tuple(map(renumbered, tournament.rounds)))


def admit(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Adds an entrant on the organiser's behalf, which also takes back a removal."""
    if any(each.id == entrant.id and each.computer != entrant.computer for each in tournament.entrants):
        raise id_reused("token")
    barred = tuple(each for each in tournament.barred if each != entrant.id)
    return join(replace(tournament, barred=barred), entrant)


def withdraw(tournament: Tournament, player_id: str, why: Withdrawal) -> Tournament:
    """Withdraws the player. Before the start they leave no trace, and after it their results stay."""
    place, entrants = tournament.place_of(player_id), tournament.entrants
    if place is None or tournament.status == "over":
        return tournament
    if why == "removed" and player_id not in tournament.barred:
        tournament = replace(tournament, barred=(*tournament.barred, player_id)[-MAX_BARRED:])
    if tournament.is_unseeded:
        return replace(tournament, entrants=entrants[:place] + entrants[place + 1 :])
    if entrants[place].withdrawn not in (None, "late") and why != "removed":
        return tournament
    return with_entrant(tournament, place, replace(entrants[place], withdrawn=why))


def take_latecomers(tournament: Tournament, here: Set[str]) -> Tournament:
    """Lets those who missed the start play from the next round on, if they are `here` now."""
    entrants = (
        replace(each, withdrawn=None) if each.withdrawn == "late" and each.id in here else each
        for each in tournament.entrants
    )
    return replace(tournament, entrants=tuple(entrants))


def transfer(tournament: Tournament, merged: str, kept: str) -> Tournament:
    """Gives `kept` the place and the role of `merged`, when two players become one."""
    if tournament.place_of(merged) is not None and tournament.place_of(kept) is not None:
        raise Refusal("cannot_merge", "the two play in the same tournament")
    new = {merged: kept}
    return replace(
        tournament,
        organiser=new.get(tournament.organiser, tournament.organiser),
        entrants=tuple(replace(each, id=new.get(each.id, each.id)) for each in tournament.entrants),
        barred=tuple(new.get(each, each) for each in tournament.barred),
    )


def forget(tournament: Tournament, player_id: str) -> Tournament:
    """Withdraws an erased player. A tournament that loses its organiser cannot stay paused."""
    tournament = withdraw(tournament, player_id, "left")
    if tournament.organiser != player_id:
        return tournament
    # The organiser wrote the tournament's name and description, which may contain their own name.
    terms = replace(tournament.terms, name=PLACEHOLDER, description="")
    return replace(tournament, organiser="", paused=False, terms=terms)
