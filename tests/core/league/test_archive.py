"""Round trips through a league, and archives that somebody has edited."""

import json
import random

import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.league import archive, consequences
from core.league.change import Change, Member
from core.league.crosstable import Crosstable
from core.league.records import Home
from core.league.rules import archive as archive_rules
from core.league.rules import leagues as league_rules
from core.league.settings import Settings
from core.league.state import League
from core.pairing import berger_rounds
from core.tournament import Format, Game, Outcome, Player, Tournament
from tests.support.events import messy_event
from tests.support.oracle import gacrux_standings

CODES = ["BH", "SB", "WIN"]


def league_from(archived):
    def rule(change):
        league_rules.create(change, Settings())
        archive_rules.bring_in(change, archived)

    change = Change(
        League(id=1, home=Home("Winter", 1, 2)), Member(9, "Mod", manages_server=True), 0, random.Random(0)
    )
    consequences.run(change, rule)
    return change.league


def imported(tournament):
    return league_from(archive.from_tournament(tournament, Settings(), states_its_rules=True))


def swiss(seed):
    events = (messy_event(seed * 100 + attempt) for attempt in range(100))
    return next(it for it in events if it.format is Format.SWISS and not it.points.unusual)


@pytest.mark.parametrize("seed", range(25))
def test_in_and_out_again(seed):
    event = swiss(seed)
    league = imported(event)
    expected = gacrux_standings(event, CODES)
    assert {
        row.number: (row.rank, row.points, dict(row.values)) for row in Crosstable(league).standings
    } == expected
    assert gacrux_standings(read_tournament(archive.export(league, "trf").data), CODES) == expected
    again = league_from(archive.read_archive(archive.export(league, "json").data))
    assert Crosstable(again).tournament == Crosstable(league).tournament


@pytest.mark.parametrize(("size", "cycles"), [(5, 1), (6, 1), (4, 2)])
def test_a_round_robin_in_mid_season_gets_the_rest_of_its_berger_table(size, cycles):
    table = berger_rounds(size, cycles)
    played = [
        Game(number, *pair, Outcome.WIN, Outcome.LOSS) for number in (1, 2) for pair in table[number - 1]
    ]
    event = Tournament(
        format=Format.ROUND_ROBIN,
        players=tuple(Player(number, f"P{number}") for number in range(1, size + 1)),
        games=tuple(played),
        rounds=2,
        planned_rounds=len(table),
    )
    league = imported(event)
    assert league.round == 2
    assert [[game.sides for game in league.games_in(number)] for number in league.rounds] == table


@pytest.mark.parametrize("seed", range(6))
def test_an_edited_archive_gives_a_league_that_ranks_or_a_refusal(seed):
    chance, outcomes = random.Random(seed), set()
    written = archive.export(imported(swiss(seed)), "json").data

    def holders(node):
        if not isinstance(node, list | dict):
            return
        for key in range(len(node)) if isinstance(node, list) else node:
            yield node, key
            yield from holders(node[key])

    for _ in range(120):
        document = json.loads(written)
        node, key = chance.choice(list(holders(document)))
        node[key] = chance.choice(
            [0, 1, 2, -1, 99, 10**30, "", "1/0", "open", "win", "\ud800", None, [], {}, True]
        )
        try:
            league = league_from(archive.read_archive(json.dumps(document).encode()))
            outcomes.add(bool(Crosstable(league).standings) or "empty")
        except Refusal:
            outcomes.add("refused")
    assert {True, "refused"} <= outcomes
