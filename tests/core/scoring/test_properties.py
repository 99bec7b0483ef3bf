import random
import re
from fractions import Fraction
from itertools import pairwise

import pytest
from msgspec.structs import replace

from core.numbers import rounded
from core.scoring import explain, standings
from core.scoring.registry import FAMILIES
from core.tournament import HouseRules, Outcome, Unplayed
from tests.support.events import messy_event, with_players

SUMS = "BH BH/C1 BH/M1 BH/C2/P FB/C1 SB SB/C1 SB/M1 KS WIN WON BPG BWG PS/C1 REP STD"
EVERY = [family.code for family in FAMILIES]
SEEDS = range(20)


def untidy(seed):
    """A messy event under house rules, with open games, lots and an adjustment."""
    chance, tournament = random.Random(seed), messy_event(seed)
    rule = Unplayed.parse(["fide", "exclude", "zero", "average", "manual:2.5"][seed % 5])
    house = HouseRules(unplayed=rule, sb_factors=chance.random() < 0.5, drawless=chance.random() < 0.3)
    games = tuple(
        replace(game, first_outcome=Outcome.OPEN, second_outcome=Outcome.OPEN)
        if chance.random() < 0.1
        else game
        for game in tournament.games
    )
    size = len(tournament.players)
    adjustments = [Fraction(-1, 2), *[Fraction(0)] * size]
    tournament = with_players(tournament, lot=chance.sample(range(999), size), adjustment=adjustments)
    return replace(tournament, house=house, games=games)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_working_adds_up_to_the_value_shown(seed):
    table = standings(untidy(seed), [*SUMS.split(), "AOB", "ARO/M1"])
    for row in table:
        sections = {section.title.partition(":")[0]: section for section in explain(table, row.number)}
        for tiebreak in table.tiebreaks:
            value, section = row.values[tiebreak.code], sections[tiebreak.label]
            cells = [cells[-1] for cells in section.table.rows] if section.table else []
            kept = [Fraction(cell) for cell in cells if not cell.startswith("(")]
            if tiebreak.code in SUMS.split():
                assert sum(kept[:-1]) == kept[-1] == value, section
            elif kept:
                mean = sum(kept) / len(kept)
                assert value == (mean if tiebreak.code == "AOB" else int(rounded(mean, 0))), section
            else:
                assert value is None


@pytest.mark.parametrize("seed", SEEDS)
def test_the_short_answer_names_the_first_value_that_differs(seed):
    table = standings(untidy(seed), ["WIN", "DE", "BH/C1", "SB", "LOT"])
    for above, below in pairwise(table):
        differing = (it.name for it in table.tiebreaks if above.values[it.code] != below.values[it.code])
        reason = "points" if above.points != below.points else next(differing)
        lines = explain(table, above.number)[0].lines
        assert any(re.match(f"Above {below.name} on {reason}[:,]", line) for line in lines), lines


@pytest.mark.parametrize("seed", SEEDS)
def test_every_code_has_a_working_that_fits_a_phone(seed):
    table = standings(untidy(seed), random.Random(seed).sample(EVERY, len(EVERY)))
    for row in table[::3]:
        for section in explain(table, row.number):
            if grid := section.table:
                assert len(grid.rows) == len(grid.names)
                widths = [max(map(len, cells)) for cells in zip(grid.heads, *grid.rows, strict=True)]
                assert sum(widths) + len(widths) <= 24, section


@pytest.mark.parametrize("seed", SEEDS)
def test_renaming_and_reordering_players_changes_no_value_but_tpn(seed):
    chance, before = random.Random(seed), untidy(seed)
    old = [player.number for player in before.players]
    new = dict(zip(old, chance.sample(range(1, 200), len(old)), strict=True))

    def shuffled(items):
        items = list(items)
        return tuple(chance.sample(items, len(items)))

    after = replace(
        before,
        players=shuffled(replace(player, number=new[player.number], name="Sam") for player in before.players),
        games=shuffled(
            replace(game, first=new[game.first], second=new[game.second]) for game in before.games
        ),
        byes=shuffled(replace(bye, player=new[bye.player]) for bye in before.byes),
    )
    codes = ["DE", *SUMS.split(), *(code for code in EVERY if code != "TPN")]
    expected = {new[row.number]: (row.rank, row.points, row.values) for row in standings(before, codes)}
    assert {row.number: (row.rank, row.points, row.values) for row in standings(after, codes)} == expected
