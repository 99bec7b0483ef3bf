from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.errors import Refusal
from core.scoring import TEAM_TIEBREAKS, explain, parse_tiebreaks, standings
from core.scoring.qualifying import Pool, queue
from core.scoring.registry import FAMILIES
from core.tournament import Bye, Outcome, Primary
from tests.support.events import messy_event, with_players
from tests.support.team_events import messy_team_event, team_event

TEAM_CODES = [family.code for family in FAMILIES if family.teams_only]
# Match points 4, 2, 1, 1 and game points 5, 5, 3.5, 2.5.
FOUR = team_event(4, (1, 1, 3, "11=0"), (1, 2, 4, "111="), (2, 2, 1, "00=1"), (2, 3, 4, "1100"))


def column(event, code):
    return [row.values[code] for row in sorted(standings(event, [code]), key=lambda row: row.number)]


def order(event, *codes):
    return [(row.rank, row.number) for row in standings(event, codes)]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("MPvGP", "5 5 3.5 2.5"),
        ("GF", "5 5 3.5 2.5"),
        ("EMMSB", "6 2 1 1"),
        ("EMGSB", "7.5 9.5 8 3"),
        ("EMGSB/C1", "5 6 6 1"),
        ("EGMSB", "17 5 2.5 3.5"),
        ("EGGSB", "21.25 16.25 12.5 9.5"),
        ("BH", "3 5 5 3"),
        ("BH:GP", "8.5 7.5 7.5 8.5"),
        ("SSSC", "8 10 8.5 5.5"),
        ("BC", "9 13.5 8.5 9"),
        ("WIN:GP", "4 4 3 2"),
    ],
)
def test_values_worked_by_hand(code, expected):
    assert column(FOUR, code) == list(map(Fraction, expected.split()))


def test_either_score_can_lead_and_takes_the_adjustment():
    event = with_players(FOUR, adjustment=[Fraction(-1), *[Fraction(0)] * 3])
    table = standings(event)
    assert tuple(it.code for it in table.tiebreaks) == TEAM_TIEBREAKS
    assert (table[0].number, table[0].points, table[0].values["MPvGP"]) == (1, 3, 5)
    table = standings(replace(event, teams=replace(event.teams, primary=Primary.GAME_POINTS)))
    assert [(row.number, row.points, row.values["MPvGP"]) for row in table[:2]] == [(2, 5, 2), (1, 4, 4)]


def test_an_open_match_counts_for_nothing_yet():
    table = standings(team_event(2, (1, 1, 2, "111?")))
    assert table.provisional
    assert [(row.points, row.values["MPvGP"]) for row in table] == [(0, 0)] * 2


def test_the_pairing_bye_is_half_the_boards_but_a_win_on_each_for_board_count():
    event = team_event(3, (1, 1, 2, "1111"), byes=(Bye(1, 3, Outcome.PAIRING_BYE),))
    assert [column(event, code)[2] for code in ("MPvGP", "GF", "BC")] == [2, 2, 10]


def test_board_count_splits_only_teams_that_are_level_on_game_points():
    assert order(FOUR, "BC")[2:] == [(3, 3), (3, 4)]
    assert order(team_event(2, (1, 1, 2, "0=1=")), "BC") == [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    ("code", "first"),
    [("EDE", None), ("EDEBT", 2), ("EDEBB", 2), ("EDET", 1), ("EDEB", 2), ("TBR", 1), ("BBE", 2)],
)
def test_the_board_rules_part_a_drawn_match_each_in_its_own_way(code, first):
    table = standings(team_event(2, (1, 1, 2, "100=1")), [code])
    assert (None if table[0].shared else table[0].number) == first


def test_the_schedule_divisor_is_at_least_1():
    assert column(team_event(2, (1, 1, 2, "11111000")), "SSSC") == [5, 5]


def test_without_teams_a_team_code_separates_nobody_and_says_so():
    event, codes = messy_event(0), [*TEAM_CODES, "BH:GP"]
    table = standings(event, codes)
    assert order(event, *codes) == order(event)
    assert all(code in warning for code, warning in zip(codes, table.warnings, strict=True))
    assert explain(table, table[0].number)


def test_a_score_is_read_as_people_type_it():
    read = parse_tiebreaks("bh:gp-c1, BH/C1:MP, Koya on game points, mpvgp, emgsb cut 1")
    assert [it.code for it in read] == ["BH:GP/C1", "BH:MP/C1", "KS:GP", "MPvGP", "EMGSB/C1"]
    assert parse_tiebreaks(", ".join(it.name for it in read)) == read
    for typed in "ARO:GP", "EMGSB:MP", "BH:MP:GP":
        with pytest.raises(Refusal):
            parse_tiebreaks(typed)


@pytest.mark.parametrize("seed", range(6))
def test_every_code_has_a_working_that_adds_up_and_fits_a_phone(seed):
    event = messy_team_event(seed)
    for code in [*TEAM_CODES, "BH:GP/C1", "WON:GP", "DE:GP"]:
        table = standings(event, [code])
        for row in table[::2]:
            _, *sections = explain(table, row.number)
            assert sections
            for grid in filter(None, (it.table for it in sections)):
                widths = [max(map(len, cells)) for cells in zip(grid.heads, *grid.rows, strict=True)]
                assert sum(widths) + len(widths) <= 24, grid
                if grid.heads[-1] == "Adds":
                    *kept, total = (Fraction(it[-1]) for it in grid.rows if not it[-1].startswith("("))
                    assert sum(kept) == total == row.values[code]


@pytest.mark.parametrize("boards", [1, 4])
def test_every_code_copes_with_no_matches(boards):
    table = standings(team_event(3, boards=boards), [family.code for family in FAMILIES])
    assert explain(table, 1)


def test_groups_are_compared_by_game_points_a_match():
    other = with_players(team_event(2, (1, 1, 2, "1110")), number=[5, 6])
    other = replace(other, games=(replace(other.games[0], first=5, second=6),))
    codes = [*TEAM_TIEBREAKS, "TBR", "BC"]
    pools = [Pool(standings(FOUR, codes), games=2), Pool(standings(other, codes), games=1)]
    assert [it.level for it in queue(pools, range(7))[:2]] == [(5,), (1,)]  # 3 a match against 2.5
