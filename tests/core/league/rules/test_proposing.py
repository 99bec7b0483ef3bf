"""Proposed times, against a search through every quarter of an hour by the players' own clocks."""

from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from core.league.rules import proposing, scheduling
from core.league.rules.deadlines import extensions
from core.league.rules.proposing import Habits
from core.league.settings import DAY, HOUR, MINUTE
from core.times.usual import merged, parse_usual
from tests.support.rules import START, Club

ZONES = [
    *("Europe/Berlin", "Europe/London", "America/New_York", "America/Los_Angeles", "America/Santiago"),
    *("Australia/Sydney", "Australia/Lord_Howe", "Asia/Kathmandu", "Asia/Kolkata", "Pacific/Chatham", "UTC"),
]
# Each is a few days before some of those zones change their clocks.
STARTS = [(3, 4), (3, 25), (4, 1), (9, 2), (9, 23), (9, 30), (10, 21), (10, 28), (6, 10)]
QUARTER = 15 * MINUTE


def habits(chance, since):
    starts = (
        day * 1440 + chance.randrange(5 * 4, 23 * 4) * 15
        for day in chance.sample(range(7), chance.randint(1, 7))
    )
    usual = merged(
        (start, min(start + chance.randrange(2, 28) * 15, start // 1440 * 1440 + 1380)) for start in starts
    )
    games = (since + chance.randrange(7 * 96) * QUARTER for _ in range(chance.randrange(3)))
    return Habits(tuple(usual), chance.choice(ZONES), [(time - HOUR, time + 2 * HOUR) for time in games])


def is_free(player, moment):
    local = datetime.fromtimestamp(moment, ZoneInfo(player.zone))
    minute = local.weekday() * 1440 + local.hour * 60 + local.minute
    return any(start <= minute < end for start, end in player.usual)


def suits(player, time, others):
    """Free for its first hour, and two hours clear of every other game."""
    is_clear = all(abs(time - (since + HOUR)) >= 2 * HOUR for since, _ in others)
    return is_clear and all(is_free(player, time + passed) for passed in range(0, HOUR, QUARTER))


@pytest.mark.parametrize("seed", range(4))
def test_they_are_the_first_that_suit_both(seed):
    chance, kinds = Random(seed), set()
    for _ in range(60):
        club = Club(2)
        club.now = int(datetime(2026, *chance.choice(STARTS), chance.randrange(24), tzinfo=UTC).timestamp())
        club.next_round()
        own, theirs = habits(chance, club.now), habits(chance, club.now)
        busy = own.busy + theirs.busy
        every = range(club.now + 6 * HOUR, club.now + 7 * DAY - 2 * HOUR + 1, QUARTER)
        for_them = [time for time in every if suits(theirs, time, busy)]
        for_both = [time for time in for_them if suits(own, time, busy)]
        found = proposing.propose(club.league, club.game("Ann"), own, theirs, club.now)
        assert found.times == [time for time in for_both if time - QUARTER not in for_both][:3]
        for_me = [time for time in every if suits(own, time, busy)]
        if for_me and for_them and not for_both:
            gaps = {time: min(abs(time - mine) for mine in for_me) for time in for_them}
            assert gaps[found.nearest] == min(gaps.values())
            kinds.add("nearest")
        kinds.add(len(found.times))
    assert kinds >= {0, 1, 3, "nearest"}


def test_they_avoid_a_pause_and_the_players_other_games():
    club, other = Club(2).next_round(), Club(2).next_round()
    club.mod(extensions.pause, START + 2 * DAY)
    game = other.offer("Ann", START + 2 * DAY + 19 * HOUR)
    other.do("Bob", scheduling.accept, game.id, game.offers[0].id)
    busy = proposing.busy_in([club.league, other.league], club.member("Ann").account)
    evenings = Habits(parse_usual("19-22"), "UTC", busy)
    times = proposing.propose(club.league, club.game("Ann"), evenings, evenings, START).times
    assert times == [START + day * DAY + hour * HOUR for day, hour in ((2, 21), (3, 19), (4, 19))]
