"""Random commands from players, a moderator and a stranger, with time passing and restarts."""

import os
import random

import pytest

from core.league import events
from storage import leagues
from tests.support.walk import PLAYERS, Walk

pytestmark = pytest.mark.slow

FOR_MODERATORS = (
    events.Configured,
    events.Ended,
    events.Paused,
    events.GameAdded,
    events.Drafted,
    events.Published,
    events.Adjusted,
    events.ByeGiven,
    events.Postponed,
    events.Voided,
    events.RoundExtended,
    events.Linked,
    events.Seeded,
    events.KeptApart,
    events.Grouped,
    events.Matched,
    events.MatchSettled,
    events.CutMade,
)


def check_rights(league, who, own, log, since):
    """`own` is their entry, if they had one."""
    for entry in (entry for entry in log[since:] if entry.by):
        own = own or getattr(league.entry_of(who.id), "id", None)
        side = getattr(league.side_of(who.id), "id", None)
        reseats = any(isinstance(it, events.Seated) for it in entry.events)  # a captain, substitute or leaver
        for event in entry.events:
            if isinstance(event, events.StatusChanged) and event.entry == league.team_of.get(own):
                break  # they were its last member, and its games are settled as any leaver's
            if reseats and isinstance(event, events.Voided | events.GameAdded | events.Escalated):
                continue
            assert not isinstance(event, FOR_MODERATORS), event
            assert not isinstance(event, events.GameExtended) or event.by_its_players, event
            if isinstance(event, events.Undone):
                assert log[event.log - 1].by == entry.by, event
                break  # the rest of the entry only takes back what they did
            if isinstance(event, events.GameEvent | events.GameMark) and not isinstance(
                event, events.Escalated
            ):
                assert {own, side} & {*league.games[event.game].sides}, event
            if isinstance(event, events.EntryEvent) and not getattr(event, "automatic", False):
                assert event.entry == own or event.entry in league.teams, event


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROUNDKEEPER_WALKS", "4"))))
async def test_memory_equals_the_log_and_nobody_oversteps(sim, club, seed):
    chance = random.Random(seed)
    walk = Walk(sim, club, chance)
    await walk.begin()
    for _ in range(160):
        before = await sim.bot.service.league(1)
        who = chance.choice([*PLAYERS, *["Morgan"] * 4, "Stranger", None])
        await (walk.step(who) if who else walk.pass_time())

        service = sim.bot.service
        league = await service.league(1)
        assert league == await leagues.load(service.reader, 1)
        if who not in ("Morgan", None):
            own = before.entry_of(club[who].id)
            log = await leagues.read_log(service.reader, 1)
            check_rights(league, club[who], own and own.id, log, before.log_length)
    assert league.log_length > 20
