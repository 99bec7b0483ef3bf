"""Every combination of features at the rules, with the cards and files that come of it."""

import os

import pytest

from bot.cogs.leagues.panel import panel_card
from bot.render.notices import render
from bot.render.text import prose
from core.league import archive, notices
from core.league.rules import archive as archive_rules
from core.league.text.log import describe
from tests.support.invariants import check, check_limits, check_season, placing
from tests.support.random_season import RandomSeason, RandomSeries
from tests.support.random_tables import RandomTables
from tests.support.rules import Club

SEASONS = int(os.environ.get("ROUNDKEEPER_SEASONS", "48"))
NOT_MESSAGES = (notices.PlayerRole, notices.RollCall, notices.ThreadArchive, notices.Redraw, notices.Renaming)


def play(season, steps):
    club, sent = season.club, 0
    for _ in range(steps):
        before = club.league
        if season.step():
            check(club.league)
            check_limits(before, club.league)
            for notice in dict.fromkeys(it for it in club.sent[sent:] if not isinstance(it, NOT_MESSAGES)):
                assert render(club.league, notice, club.now)
            assert panel_card(club.league, club.now).rows[0]
        sent = len(club.sent)
    assert club.replayed() == club.league
    assert all(describe(club.league, it) for it in club.log)

    other = Club(0)
    other.mod(archive_rules.bring_in, archive.read_archive(archive.export(club.league, "json").data))
    assert placing(other.league) == placing(club.league)


def finish(season):
    club = season.club
    if stuck := season.finish():
        said = panel_card(club.league, club.now).embed.description
        assert prose(stuck) in said or ("at least two" in stuck and "so far" in said)
    check(club.league)


@pytest.mark.parametrize("seed", range(SEASONS))
def test_a_league_keeps_the_invariants(seed):
    season = RandomSeason(seed)
    play(season, 90)
    finish(season)


@pytest.mark.parametrize("seed", range(SEASONS // 3))
def test_so_does_a_league_of_tables(seed):
    season = RandomTables(seed)
    play(season, 150)
    finish(season)


@pytest.mark.parametrize("seed", range(SEASONS // 6))
def test_divisions_keep_them_from_one_season_to_the_next(seed):
    series = RandomSeries(seed)
    for _ in range(2):
        for division in series.divisions:
            play(division, 30)
            finish(division)
        if not series.open_the_next():
            break
        check_season([it.club.league for it in series.divisions])
        for division in series.divisions:
            check(division.club.league)
            assert division.club.replayed() == division.club.league
