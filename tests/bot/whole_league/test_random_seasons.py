"""Every combination of features at the rules, with the cards and files that come of it."""

import os
from contextlib import suppress

import pytest

from bot.cogs.leagues import setting_cards
from bot.cogs.leagues.panel import panel_card
from bot.cogs.leagues.rules_card import rules
from bot.render.notices import render
from bot.render.text import prose
from core.errors import Refusal
from core.language import LANGUAGES, speaking
from core.league import archive, notices
from core.league.rules import restores
from core.league.rules.no_shows import fair_chance
from core.league.settings import DAY
from core.league.settings.catalogue import SECTIONS, SETTINGS
from core.league.text.log import describe
from tests.support.cards import check_card
from tests.support.fair_play import WatchedClub
from tests.support.invariants import check, check_limits, check_season
from tests.support.random_season import RandomSeason, RandomSeries
from tests.support.random_settings import AT_THE_RULES, IN_WALKS, NOT_IN_WALKS
from tests.support.random_tables import RandomTables

SEASONS = int(os.environ.get("ROUNDKEEPER_SEASONS", "25"))
NOT_MESSAGES = (notices.PlayerRole, notices.RollCall, notices.ThreadArchive, notices.Redraw, notices.Renaming)


def language(seed):
    return list(LANGUAGES)[seed % len(LANGUAGES)]


def check_cards(club, sent):
    for notice in dict.fromkeys(it for it in club.sent[sent:] if not isinstance(it, NOT_MESSAGES)):
        assert [check_card(it) for it in render(club.league, notice, club.now)]
    with speaking(club.league.language):
        panel = panel_card(club.league, club.now)
    assert panel.rows[0] and check_card(panel)


def play(season, steps):
    """Returns the club that its export is then brought into."""
    club, sent = season.club, 0
    for _ in range(steps):
        if season.chance.random() < 0.04:
            season.mishap()
        before = club.league
        season.step()
        if club.league.last_restore == before.last_restore:  # which brings back games
            check_limits(before, club.league)
        if len(club.sent) > sent or club.league is not before:
            check(club.league)
            check_cards(club, sent)
        sent = len(club.sent)
    assert club.replayed() == club.league
    with speaking(club.league.language):
        assert all(describe(club.league, it) for it in club.log)
        check_card(rules(club.league))
        check_card(setting_cards.section(club.league, season.pick(list(SECTIONS))))
        with suppress(Refusal):
            archive.export(club.league, season.pick(["trf", "csv"]))
        return season.through_a_file()


def finish(season):
    club, sent = season.club, len(season.club.sent)
    if stuck := season.finish():
        with speaking(club.league.language):
            said = panel_card(club.league, club.now).embed.description
        assert prose(stuck) in said or (not club.league.round and len(club.league.competitors()) < 2)
    check(club.league)
    check_cards(club, sent)


def play_through(season, steps):
    """Every other league goes on from its file."""
    imported = play(season, steps)
    if season.chance.random() < 0.5:
        season.club, season.backup = imported, None
        play(season, steps // 4)
    finish(season)


@pytest.mark.parametrize("objection", ["no restore lost", "time to play"])
def test_an_unfair_forfeit_would_be_noticed(monkeypatch, objection):
    monkeypatch.setattr(fair_chance, "_may_be_lost", lambda *_: False)
    monkeypatch.setattr(fair_chance, "_hurried", lambda *_: None)
    club = WatchedClub(2, auto_rule="on").next_round()
    club.offer("Ann", club.now + 6 * DAY)
    if "restore" in objection:
        club.restore(club.back_up())
        club.mod(restores.carry_on)
    else:
        club.outage(5 * DAY)
    with pytest.raises(AssertionError, match=objection):
        club.wait(14 * DAY)


def test_no_setting_is_left_out():
    assert AT_THE_RULES.keys() == SETTINGS.keys() == IN_WALKS.keys() | NOT_IN_WALKS.keys()
    for values in (AT_THE_RULES, IN_WALKS):
        assert not [name for name, own in values.items() if not {*own} - {"off"}]


@pytest.mark.parametrize("seed", range(SEASONS))
def test_a_league_keeps_the_invariants(seed):
    season = RandomSeason(seed, language=language(seed))
    play_through(season, 70)


@pytest.mark.parametrize("seed", range(SEASONS // 3))
def test_so_does_a_league_of_tables(seed):
    season = RandomTables(seed, language=language(seed))
    play_through(season, 90)


@pytest.mark.parametrize("seed", range(SEASONS // 6))
def test_divisions_keep_them_from_one_season_to_the_next(seed):
    series = RandomSeries(seed)
    for _ in range(2):
        for division in series.divisions:
            play(division, 15)
            finish(division)
        if not series.open_the_next():
            break
        check_season([it.club.league for it in series.divisions])
        for division in series.divisions:
            check(division.club.league)
            assert division.club.replayed() == division.club.league
