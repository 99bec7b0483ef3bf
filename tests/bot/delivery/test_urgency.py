"""Which requests go first."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import pacing, roll_call
from bot.delivery.courier import Urgency, hurried
from bot.delivery.pacing import Rank
from core.league import notices
from core.league.settings import DAY


@pytest.fixture
def posts(monkeypatch):
    """The errand of each post, as it was made."""
    seen, send = [], discord.PartialMessageable.send

    async def spy(*args, **kwargs):
        errand = pacing.errand.get()
        seen.append((errand.server, errand.rank))
        return await send(*args, **kwargs)

    monkeypatch.setattr(discord.PartialMessageable, "send", spy)
    return seen


async def test_a_post_ranks_by_what_caused_it(club, posts):
    await club.open()
    posts.clear()
    await club.next_round()
    await club.do("Ann", "report", result="win")
    await club.press("Cat", "confirm")
    await club.wait(5 * DAY)
    pairings, match_cards, report, reminder = (
        Rank.PUBLISHED_BY_HAND,
        [Rank.BACKGROUND] * 2,
        Rank.AWAITED,
        Rank.FOR_PLAYERS,
    )
    assert posts == [(club.guild.id, rank) for rank in (pairings, *match_cards, report, reminder)]


def test_a_lane_is_urgent_until_the_last_edit_that_somebody_waits_for():
    urgency, card = Urgency(notices.LeagueCard.lane), notices.LeagueCard()
    for _ in range(2):  # the second member joins while the first one's edit is on its way
        urgency.begin_pass()
        urgency.hurry(card, Rank.AWAITED)
        urgency.delivered(card)
        urgency.end_pass()
        assert urgency.errand.rank is Rank.AWAITED
    urgency.begin_pass()
    urgency.delivered(card)
    assert urgency.errand.rank is Rank.BACKGROUND


def test_an_erasure_does_not_hurry_its_redraw():
    assert hurried([notices.Redraw(2), notices.LeagueCard()]) == {notices.LeagueCard(): Rank.AWAITED}


async def test_routine_roll_calls_leave_room_on_each_shard(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(round(seconds / 60))

    monkeypatch.setattr(asyncio, "sleep", sleep)
    ration, league = roll_call.Ration(), SimpleNamespace(entries=range(4000))  # 40 questions
    for shard in (0, 0, 0, 0, 0, 1):
        await ration.wait(SimpleNamespace(shard_id=shard), league)
    assert waits == [0, 0, 1, 1, 2, 0]
