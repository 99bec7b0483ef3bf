"""A table is worked out once for all who ask, and never given to a league that only looks the same."""

from msgspec.structs import replace

from core.league import table_cache
from core.league.crosstable import Crosstable
from core.league.ranks import supposing
from core.league.results import Verdict
from core.league.rules.results import reports
from tests.support.rules import Club


def leader(league, after_round=None):
    row = Crosstable(league, after_round).standings[0]
    return row.name, row.points


def test_a_table_is_shared_until_a_result_counts():
    club = Club().next_round()
    table = Crosstable(club.league).standings
    report = club.report("Cat")
    assert Crosstable(club.league).standings is table
    club.do("Ann", reports.confirm, club.game("Ann").id, report)
    assert leader(club.league) == ("Cat", 1)


def test_imagined_leagues_with_a_real_ones_revision_have_their_own_tables():
    club = Club().next_round()
    game = club.game("Ann")
    won, lost = (
        supposing(club.league, {game.id: game.turned(it.result(None), club.id("Ann"))})
        for it in (Verdict.WIN, Verdict.LOSS)
    )
    club.play("Dan")
    assert won.revision == lost.revision == club.league.revision
    assert [leader(it) for it in (won, club.league, lost)] == [("Ann", 1), ("Dan", 1), ("Cat", 1)]


def test_a_name_that_changes_in_place_is_seen():
    league = Club().league.copy()
    assert leader(league) == ("Ann", 0)
    league.keep(replace(league.player(1), name="Anna"))
    assert leader(league) == ("Anna", 0)


def test_each_round_has_its_own_table():
    league = Club(rounds=3).next_round().finish_round().next_round().finish_round().league
    assert [leader(league, it) for it in (None, 1, None)] == [("Ann", 2), ("Ann", 1), ("Ann", 2)]


def test_old_tables_are_let_go():
    league = Club().league
    table = Crosstable(league).standings
    for other in range(2, table_cache.CACHE_SIZE // 20):
        Crosstable(replace(league, id=other))
    assert Crosstable(league).standings is not table
