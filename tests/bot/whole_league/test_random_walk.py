"""Random commands from players, a moderator and a stranger, with time passing and restarts."""

import os
from collections import defaultdict

import pytest

from bot.demo.fidelity import discord_in
from core.language import LANGUAGES
from core.league import events
from core.league.rules.no_shows import fair_chance
from core.league.settings import DAY, HOUR
from storage import leagues
from tests.support.haste import seeded  # noqa: F401
from tests.support.invariants import check, check_limits, check_season, placing
from tests.support.reading import says, text
from tests.support.seasons import league_of
from tests.support.walk import PLAYERS, Walk
from tests.support.witness import Witness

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
    events.Replaced,
    events.TimeSet,
    events.Forgiven,
    events.HandedOver,
)


def check_rights(league, who, own, log, since):
    """`own` is their entry, if they had one."""
    for entry in (entry for entry in log[since:] if entry.by):
        own = own or getattr(league.entry_of(who.id), "id", None)
        side = getattr(league.side_of(who.id), "id", None)
        reseats = any(isinstance(it, events.Seated) for it in entry.events)  # a captain, substitute or leaver
        reports_late = {events.Reopened, events.Reported} <= {*map(type, entry.events)}
        for event in entry.events:
            if isinstance(event, events.StatusChanged) and event.entry == league.team_of.get(own):
                break  # they were its last member, and its games are settled as any leaver's
            if reseats and isinstance(event, events.Voided | events.GameAdded | events.Escalated):
                continue
            assert not isinstance(event, FOR_MODERATORS), event
            assert not isinstance(event, events.GameExtended) or event.by_its_players or reports_late, event
            if isinstance(event, events.Undone):
                assert log[event.log - 1].by == entry.by, event
                break  # the rest of the entry only takes back what they did
            if isinstance(event, events.GameEvent | events.GameMark) and not isinstance(
                event, events.Escalated
            ):
                assert {own, side} & {*league.games[event.game].sides}, event
            if isinstance(event, events.EntryEvent) and not getattr(event, "automatic", False):
                assert event.entry == own or event.entry in league.teams, event


async def check_everything(walk, logs):
    """`logs` has what was on disk at the last look, by league."""
    service = walk.sim.bot.service
    for number in {(await league_of(it)).id for it in walk.divisions}:
        league, log = await service.league(number), await leagues.read_log(service.reader, number)
        assert league == await leagues.load(service.reader, number), "replay equals memory"
        assert log[: len(logs[number])] == logs[number], "nothing that was saved is lost"
        walk.witness.judge(league, log, since=len(logs[number]))
        logs[number] = log
        check(league)
        check_season(await service.season(league))


async def wander(walk, steps, logs):
    for step in range(steps):
        walk.go_somewhere()
        if step % 2:
            await (walk.mover.try_a_button if step % 6 > 1 else walk.mover.make_a_move)(walk.club)
        before = await league_of(walk.club)
        who = walk.chance.choice([*PLAYERS, *["Morgan"] * 5, "Stranger", None])
        if walk.chance.random() < 0.1:
            await walk.play_on_the_site()
        await (walk.step(who) if who else walk.pass_time())
        await check_everything(walk, logs)
        check_limits(before, await walk.sim.bot.service.league(before.id))
        if who not in ("Morgan", None):
            member, league = walk.club[who], await walk.sim.bot.service.league(before.id)
            own = before.entry_of(member.id)
            check_rights(league, member, own and own.id, logs[before.id], before.log_length)


async def stand_up(walk, logs):
    await walk.stand_somebody_up()
    await check_everything(walk, logs)


async def finish(walk):
    for division in walk.divisions:
        walk.club = division
        panel = await walk.follow_the_panel()
        league = await league_of(division)
        too_few = not league.round and len(league.competitors()) < 2
        is_stuck = says(panel, "The league cannot go on.", "The league cannot start yet.")
        assert league.ended or too_few or is_stuck, text(panel)
        await walk.end()


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROUNDKEEPER_WALKS", "2"))))
async def test_the_invariants_hold_and_nobody_oversteps(sim, club, machine, seed):
    codes = list(LANGUAGES)
    with discord_in(codes[(seed + seed // len(codes)) % len(codes)]):
        await walk_a_season(Walk(sim, club, seed), machine, defaultdict(list))


@pytest.mark.parametrize(
    ("mishap", "after", "objection"),
    [
        ("outage", DAY, "time to play"),
        ("time-out", DAY, "time to play"),
        ("hidden", 5 * DAY, "were warned"),
        ("shut", 5 * DAY + 12 * HOUR, "time to answer"),
    ],
)
async def test_an_unfair_forfeit_would_be_noticed(sim, club, monkeypatch, mishap, after, objection):
    monkeypatch.setattr(fair_chance, "_hindered", lambda *_: None)
    witness = Witness(sim)
    await club.start(2, auto_rule="on")
    await club.do("Ann", "schedule", when="in 9 hours", timezone="UTC")
    await club.wait(after)
    await witness.suffer(mishap, club, club["Bob"], 2 * DAY)
    await club.wait(8 * DAY)
    league = await club.league()
    with pytest.raises(AssertionError, match=objection):
        witness.judge(league, await leagues.read_log(sim.bot.service.reader, league.id))


async def lose_some_steps(walk, logs):
    """A restore takes back all since the backup, but for an erasure."""
    await check_everything(walk, logs)
    await walk.back_up()
    kept = dict(logs)
    await wander(walk, 8, logs)
    erased = await walk.erase_somebody()
    await walk.restore()
    logs.clear()
    logs.update(kept)
    await check_everything(walk, logs)
    for division in walk.divisions:
        league = await league_of(division)
        assert erased not in league.accounts and (league.restored_in or league.ended)


async def walk_a_season(walk, machine, logs):
    await walk.begin()
    await stand_up(walk, logs)
    await wander(walk, 25, logs)
    await (lose_some_steps(walk, logs) if walk.seed % 2 else walk.jump(machine))
    await wander(walk, 30, logs)
    await stand_up(walk, logs)
    if len(walk.divisions) == 1:
        before, after = await walk.move_through_a_file()
        assert after.id != before.id and placing(after) == placing(before)
    await wander(walk, 30, logs)
    await finish(walk)
    await check_everything(walk, logs)
    await walk.open_the_next_season()
    await wander(walk, 20, logs)
    assert sum(map(len, logs.values())) > 20
