"""An erasure changes nobody else's figures."""

from itertools import count

import pytest
from msgspec.structs import replace

from core.league import ranks
from core.league.careers.series import by_rating, replay
from core.league.careers.summary import summary_of
from core.league.careers.tables import tables
from core.league.rules import leagues, privacy
from tests.support.random_season import RandomSeries
from tests.support.rules import MOD


def played(seed):
    """Up to three seasons, all ended: leaving a running league forfeits a game, as any drop does."""
    series, seasons = RandomSeries(seed), []
    while True:
        for division in series.divisions:
            for _ in range(15):
                division.step()
            division.finish()
        seasons.append([division.club for division in series.divisions])
        if len(seasons) == 3 or not series.open_the_next():
            break
    for club in seasons[-1]:
        if not club.league.ended:
            club.mod(leagues.end)
    return series, seasons


def figures(seasons):
    """By league and entry, or by whose they are, without names."""
    numbers = count(1)
    states = [[replace(club.league, id=next(numbers)) for club in season] for season in seasons]
    series = replay([[summary_of(league) for league in season] for season in states])
    of_leagues = [
        (
            [finish._replace(name="") for finish in digest.table],
            by_rating(series, league),
            ranks.winners(league),
        )
        for digests, season in zip(series.seasons, states, strict=True)
        for digest, league in zip(digests, season, strict=True)
        if league.round
    ]
    careers = {
        (board, career.who): (rank, among, career.rating, career.tally, career.titles, career.lower_titles)
        for board, table in enumerate(tables(series, range(100)))
        for rank, career, among in table
    }
    return of_leagues, careers


@pytest.mark.parametrize("seed", range(12))
def test_every_table_rating_rank_and_title_of_the_others_stays(seed):
    series, seasons = played(seed)
    of_leagues, careers = figures(seasons)
    assert careers
    players = [member for name, member in series.members.items() if name != MOD]
    for number, member in enumerate(series.chance.sample(players, 4)):
        for club in (club for season in seasons for club in season):
            club.do(None, privacy.erase, member.account, club.log, f"alias {number}")
        careers = {key: own for key, own in careers.items() if key[1] != member.account}
        assert figures(seasons) == (of_leagues, careers)
