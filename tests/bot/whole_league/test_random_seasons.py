"""Every combination of features at the rules, with the cards and files that come of it."""

import os
import re

import pytest

from bot.cogs.accounts.game_cards import is_from_the_site
from bot.cogs.panel.cards import panel
from bot.render.notices import render
from core.league import archive, notices
from core.league.crosstable import Crosstable
from core.league.rules import archive as archive_rules
from core.league.text.log import describe
from tests.support.random_season import RandomSeason
from tests.support.rules import Club

NOT_MESSAGES = (notices.PlayerRole, notices.RollCall, notices.ThreadArchive)
TOO_FEW = "at least two|fewer than two|can still play|has round \\d+ off"


def check(league):
    for number, played in league.rounds.items():
        games = league.games_in(number)
        meeting = [side for it in league.meetings_in(number) for side in it.sides]
        seated = [
            side for it in league.matches_in(number) for board in it.boards for side in board.sides if side
        ]
        assert len(meeting) == len(set(meeting)), "nobody is in a round twice"
        assert len(seated) == len(set(seated)), "nobody plays two boards"
        assert all(map(league.competes, [*meeting, *played.byes]))
        if league.matches:
            boards = {
                it.game: {*it.sides} for match in league.matches_in(number) for it in match.boards if it.game
            }
            assert boards == {it.id: {*it.sides} for it in games}
    from_the_site = (it for it in league.games.values() if is_from_the_site(it) and not it.void)
    links = [link for it in from_the_site if (link := league.note(it.look.entered.note))]
    assert len(links) == len(set(links)), "a game on the site counts once"
    assert league.team_of == {it: team for team, own in league.teams.items() for it in own.members}
    assert sum(len(it.members) for it in league.teams.values()) == len(league.team_of)


def placing(league):
    return [(it.rank, it.name, it.points, it.values) for it in Crosstable(league).placing]


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROUNDKEEPER_SEASONS", "60"))))
def test_the_invariants_hold(seed):
    season = RandomSeason(seed)
    club = season.club
    for _ in range(90):
        sent = len(club.sent)
        if season.step():
            check(club.league)
            for notice in dict.fromkeys(it for it in club.sent[sent:] if not isinstance(it, NOT_MESSAGES)):
                assert render(club.league, notice, club.now)
            assert panel(club.league, club.now).rows[0]
    assert club.replayed() == club.league
    assert all(describe(club.league, it) for it in club.log)

    other = Club(0)
    other.mod(archive_rules.bring_in, archive.read_archive(archive.export(club.league, "json").data))
    assert placing(other.league) == placing(club.league)

    stuck = season.finish()
    assert not stuck or re.search(TOO_FEW, stuck, re.IGNORECASE), stuck
    check(club.league)
