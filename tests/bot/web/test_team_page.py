"""A team league's public page."""

import pytest

from bot.web.league_page import as_html, as_json
from core.league.rules.teams import boards
from core.league.rules.teams.line_ups import Gap
from tests.core.league.rules.test_teams import teams
from tests.core.league.test_team_archive import LEAGUES, busy, walked_over
from tests.support.pages import Html
from tests.support.rules import Club


@pytest.mark.parametrize("kind", [*LEAGUES, "empty"])
def test_every_link_leads_somewhere_and_everybody_is_listed(kind):
    league = (LEAGUES[kind]() if kind in LEAGUES else Club(1, boards=2)).league
    page = Html(as_html(league))
    assert {it.removeprefix("#") for it in page.links} == set(page.sections) - {""}
    assert all(league.name(it) in page.sections["teams"] for it in league.entries)
    assert "players" not in page.sections


def test_a_match_is_shown_by_board_with_its_score_so_far():
    page = Html(as_html(busy().league)).sections
    assert "A 1–0 so far C 1 A1 vs C1 2 Sub 1–0 C2" in page["rounds"]
    assert "2 D2 1–0 forfeit nobody" in page["rounds"]
    assert "1 Sub A 1 1" in page["boards"]
    assert "1 C1 captain 2000 2 C2 1800 3 B2 reserve" in page["teams"]
    assert "Substitutes 1 Sub" in page["teams"]


def test_a_level_final_names_who_went_through():
    page = Html(as_html(LEAGUES["groups and a level final"]().league)).sections
    assert "Winner B" in page[""] and "1–1 on tie-break" in page["rounds"]


def test_a_line_up_changes_nothing_until_its_round_is_published():
    club = teams(4, size=3, format="round-robin")
    for number in (1, 2):
        before = as_html(club.league), as_json(club.league)
        club.do("A1", boards.choose, Gap(club.id("A"), number, number), club.id("A3"))
        assert (as_html(club.league), as_json(club.league)) == before
        assert f"{number} A3" in Html(as_html(club.next_round().league)).sections["rounds"]
        club.finish_round()


def test_a_walkover_wins_the_boards_that_both_sides_left_empty():
    rounds = Html(as_html(walked_over().league)).sections["rounds"]
    assert "nobody 1–0 forfeit nobody" in rounds
