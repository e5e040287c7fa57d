"""Checks pairings against published tables, and tie-breaks against the checker of FIDE's library."""

import random
from collections import Counter
from itertools import combinations

import pytest
from gacrux.tiebreak import tiebreak

from app.competition.tournaments.pairing.berger import berger_round, cycle_length
from app.competition.tournaments.pairing.draw import Meeting
from app.competition.tournaments.pairing.dutch import as_chess_json, dutch_round
from app.competition.tournaments.pairing.standings import standings
from app.competition.tournaments.pairing.swiss import swiss_round

WIN, DRAW, LOSS = (2, 0), (1, 1), (0, 2)


def spelled(draw):
    return " ".join(f"{white + 1}-{black + 1}" for white, black in draw.boards)


def colours(draws, player):
    return "".join("wb"[board.index(player)] for draw in draws for board in draw.boards if player in board)


@pytest.mark.parametrize(
    "players, table",
    [
        (4, "1-4 2-3, 4-3 1-2, 2-4 3-1"),
        (6, "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1"),
        (5, "2-5 3-4, 5-3 1-2, 3-1 4-5, 1-4 2-3, 4-2 5-1"),
    ],
)
def test_berger_tables(players, table):
    assert ", ".join(spelled(berger_round(players, each)) for each in range(cycle_length(players))) == table


@pytest.mark.parametrize("players", range(2, 25))
def test_in_a_double_round_robin_all_meet_once_with_each_colour(players):
    draws = [berger_round(players, each, double=True) for each in range(2 * cycle_length(players))]
    pairs = list(combinations(range(players), 2))
    assert sorted(board for draw in draws for board in draw.boards) == sorted(
        pairs + [p[::-1] for p in pairs]
    )
    for draw in draws:
        assert sorted({*sum(draw.boards, ()), draw.bye} - {None}) == list(range(players))
    # With four players no order of the rounds avoids one colour three times running.
    for player in range(players if players != 4 else 0):
        assert "www" not in colours(draws, player) and "bbb" not in colours(draws, player)


def test_the_worked_example_of_the_dutch_system():
    """Pairs the 14 players of Mario Held's tutorial. The rounds are those in the tests of swissdutch."""
    rounds = [
        ("1-8 9-2 3-10 11-4 5-12 13-6 7-14", [WIN, LOSS, WIN, DRAW, WIN, LOSS, WIN], None),
        ("5-1 2-7 6-3 4-9 8-11 10-13", [WIN, WIN, DRAW, WIN, LOSS, WIN], 13),
        ("2-5 3-4 11-6 14-1 7-10 12-8 9-13", [DRAW, DRAW, LOSS, LOSS, WIN, DRAW, WIN], None),
        ("6-2 4-5 1-3 11-7 10-14 8-9 13-12", [], None),
    ]
    history = []
    for index, (boards, results, bye) in enumerate(rounds):
        # Player 12 misses the second round, and player 11 forfeits the third.
        draw = dutch_round(14, set(range(14)) - ({11} if index == 1 else set()), history, index, 5)
        assert (sorted(spelled(draw).split()), draw.bye) == (sorted(boards.split()), bye)
        for board, result in zip(boards.split(), results, strict=False):
            white, black = (int(number) - 1 for number in board.split("-"))
            history.append(Meeting(index, white, black, result, board != "11-6"))
        history += [Meeting(index, bye, None, WIN, False)] if bye else []


def random_swiss(rng, players, rounds, mishaps):
    history, draws = [], []
    for index in range(rounds):
        present = [each for each in range(players) if rng.random() >= mishaps]
        draws.append(draw := swiss_round(players, present, history, index, rounds))
        assert sorted({*sum(draw.boards, ()), draw.bye} - {None}) == present
        for white, black in draw.boards:
            played = rng.random() >= mishaps
            history.append(
                Meeting(index, white, black, rng.choice([WIN, LOSS, DRAW if played else (0, 0)]), played)
            )
        history += [] if draw.bye is None else [Meeting(index, draw.bye, None, WIN, False)]
    return history, draws


@pytest.mark.parametrize("players", [12, 17, 32])
def test_a_swiss_balances_colours(players):
    _, draws = random_swiss(random.Random(players), players, 5, mishaps=0)
    for player in range(players):
        # In the last round the rules let the leaders meet whatever their colours.
        own = colours(draws[:-1], player)
        assert abs(own.count("w") - own.count("b")) <= 2 and "www" not in own and "bbb" not in own


@pytest.mark.parametrize("seed", range(6))
def test_with_forfeits_and_absences_nobody_meets_twice_and_the_tie_breaks_are_fides(seed):
    history, _ = random_swiss(random.Random(seed), 15, 5, mishaps=0.2)
    assert max(Counter(frozenset((each.white, each.black)) for each in history).values()) == 1
    checker = tiebreak(as_chess_json(15, range(15), history, 4, 5), 5, None)
    for place, name in enumerate(("PTS", "BH", "SB"), 1):
        checker.compute_single_tiebreak(checker.parse_tiebreak(place, name))
    theirs = {
        number - 1: [float(each["val"]) for each in row["tiebreakDetails"]]
        for number, row in checker.cmps.items()
    }
    table = standings(15, history, 5, swiss=True)
    assert {each.player: list(each[2:]) for each in table} == theirs
    assert [each[2:] for each in table] == sorted((each[2:] for each in table), reverse=True)


@pytest.mark.parametrize("players, rounds", [(5, 5), (6, 4), (6, 5), (8, 7)])
def test_a_small_swiss_gets_all_its_rounds(players, rounds):
    """The Dutch system alone runs out of pairings in a fifth or more of these tournaments."""
    for seed in range(8):
        history, _ = random_swiss(random.Random(seed), players, rounds, mishaps=0)
        assert max(Counter(frozenset((each.white, each.black)) for each in history).values()) == 1


def test_a_swiss_does_not_repeat_a_forfeited_pairing():
    assert swiss_round(2, [0, 1], [Meeting(0, 0, 1, WIN, False)], 1, 3) is None


def test_sonneborn_berger_decides_a_round_robin():
    results = {(0, 3): LOSS, (1, 2): LOSS, (3, 2): LOSS, (0, 1): WIN, (1, 3): WIN, (2, 0): LOSS}
    history = [
        Meeting(index // 2, *pair, points, True) for index, (pair, points) in enumerate(results.items())
    ]
    assert standings(4, history, 3, swiss=False) == [
        (0, 1, 2, 0, 3),
        (2, 2, 2, 0, 2),
        (3, 3, 1, 0, 2),
        (1, 4, 1, 0, 1),
    ]


@pytest.mark.parametrize("players", [3, 5, 7, 9, 13])
def test_no_bye_goes_to_a_player_who_has_had_a_point_without_playing(players):
    rng, byes = random.Random(players), 0
    for _ in range(8):
        history, had_a_point = [], set()
        for index in range(rounds := min(players, 6)):
            if (draw := swiss_round(players, range(players), history, index, rounds)) is None:
                break
            assert draw.bye not in had_a_point
            history.append(Meeting(index, draw.bye, None, WIN, False))
            had_a_point.add(draw.bye)
            byes += 1
            for white, black in draw.boards:
                forfeited = rng.random() < 0.25
                history.append(Meeting(index, white, black, WIN, not forfeited))
                had_a_point |= {white} if forfeited else set()
    assert byes > 16
