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
    events.Undone,
    events.Drafted,
    events.Published,
    events.Adjusted,
    events.ByeGiven,
    events.Postponed,
    events.Voided,
    events.GameExtended,
    events.RoundExtended,
    events.Linked,
    events.Seeded,
    events.KeptApart,
    events.CutMade,
)


def check_rights(league, who, own, entries):
    """`own` is their entry, if they had one."""
    for entry in (entry for entry in entries if entry.by):
        own = own or getattr(league.entry_of(who.id), "id", None)
        for event in entry.events:
            assert not isinstance(event, FOR_MODERATORS), event
            if isinstance(event, events.GameEvent):
                assert own in league.games[event.game].sides, event
            if isinstance(event, events.EntryEvent) and not getattr(event, "automatic", False):
                assert event.entry == own, event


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
            added = (await leagues.read_log(service.reader, 1))[before.log_length :]
            check_rights(league, club[who], own and own.id, added)
    assert league.log_length > 20
