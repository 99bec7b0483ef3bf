"""Automatic forfeits, held to docs/week.md by what the simulated Discord delivered and by its clock.

The league says only who lost which game, and what its rules and its moderators had allowed them.
"""

import re
from collections import defaultdict
from types import SimpleNamespace
from typing import NamedTuple

from discord import MessageFlags, Permissions

from core.league.model import Basis
from core.league.settings import HOUR, MINUTE
from core.league.state import League
from tests.support.fair_play import forfeits_in, pauses, time_between, time_to_answer
from tests.support.reading import says

MISHAPS = ("outage", "pause", "time-out", "hidden", "shut", "blocked")
_DENIED = {"hidden": ["view_channel"], "shut": ["send_messages", "send_messages_in_threads"]}
_TO_READ = Permissions(view_channel=True, read_message_history=True)


class Ping(NamedTuple):
    """As it arrived, whatever it was edited into."""

    at: int
    content: str
    buttons: str

    def warns_of(self, game, is_a_claim):
        if is_a_claim:
            return re.search(rf":ask_object:\d+:{game.id}:{game.claim.id}\b", self.buttons)
        rounds = re.findall(r":played:\d+:(\d+)", self.buttons)  # none, in play without rounds
        is_a_last_call = says(SimpleNamespace(content=self.content, embeds=()), "**Last call for {round}.**")
        return is_a_last_call and rounds in ([], [str(game.round)])


class Witness:
    def __init__(self, sim):
        self.sim, self.backend = sim, sim.env.backend
        self.pings, self.barred = defaultdict(list), defaultdict(list)  # by account
        self.off, self.restored_at = [], 0
        self.backend.subscribers.append(self._hear)

    def now(self):
        return int(self.sim.env.now().timestamp())

    def _hear(self, event, payload):
        if event != "MESSAGE_CREATE" or "guild_id" not in payload:
            return
        server, place = int(payload["guild_id"]), int(payload["channel_id"])
        message = self.backend.get_message(place, int(payload["id"]))
        if message.is_ephemeral or message.flags & MessageFlags.suppress_notifications.flag:
            return
        for account in message.ping_user_ids:
            if Permissions(self.backend.compute_permissions(server, account, place)) >= _TO_READ:
                self.pings[account].append(Ping(self.now(), message.content, str(message.components)))

    async def outage(self, seconds):
        self.off.append((self.now(), self.now() + seconds))
        await self.sim.restart(after=seconds)

    async def suffer(self, mishap, club, member, seconds):
        """That much time passes, while it lasts."""
        if mishap == "outage":
            await self.outage(seconds)
            return
        if mishap == "pause":
            await club.mod("league pause", until=f"in {seconds // MINUTE} minutes")
        elif mishap == "blocked":  # AutoMod stops whatever mentions them
            self.sim.blocked_words.append(member.mention)
        else:
            self.barred[member.id].append((self.now(), self.now() + seconds))
        if mishap == "time-out":
            await club.time_out(member, seconds)
        places = club.guild.channels.values() if mishap in _DENIED else ()
        for place in places:
            await club.restrict(place, member, **dict.fromkeys(_DENIED[mishap], False))
        await club.wait(seconds)
        for place in places:
            await club.restrict(place, member)
        self.sim.blocked_words.clear()

    def judge(self, league, log, since=0):
        """The forfeits in the log from that entry on."""
        if not any(forfeits_in(it.events, it.by) for it in log[since:]):
            return
        then, made = League(id=league.id, home=league.home), {}
        for person in league.people.values():
            then.keep(person)
        for place, entry in enumerate(log):
            for event in forfeits_in(entry.events, entry.by) if place >= since else ():
                lost = [*self.off, *pauses(log[:place], lambda it: it.at)]
                self._judge(then, event, entry.at, *made[event.game], lost)
            entry.apply(then)
            due = (it for it in then.games.values() if it.round <= then.round)  # fixtures are made sooner
            made = {it.id: made.get(it.id) or (entry.at, then.deadline_of(it)) for it in due}

    def _judge(self, league, event, now, made, first_deadline, lost):
        game, is_a_claim = league.games[event.game], event.decision.basis is Basis.NO_SHOW
        settings = league.timings(game)
        assert now <= self.now(), "the time has really come"
        assert made >= self.restored_at, "no restore lost a result"
        assert not (game.reports or game.said_played), "nobody says that it was played"
        for loser in game.forfeited_by(event.decision.result):
            accounts = league.accounts_of(loser)
            pings = sorted(it for own in accounts for it in self.pings[own] if made <= it.at <= now)
            warnings = [it for it in pings if it.warns_of(game, is_a_claim)]
            assert warnings, "they were warned"
            warning = warnings[-1]
            named = int(re.search(r"<t:(\d+)", warning.content)[1])
            assert now >= named, "not before the time that the warning named"
            # Any one member can act for a team.
            own = [*lost, *min((self.barred[it] for it in accounts), key=len)]
            ran_out = now if is_a_claim else min(now, max(named, game.rule_at))  # it may then have been held
            had = time_between(warning.at, ran_out, own)
            assert had >= time_to_answer(settings, is_a_claim), "they had time to answer"
            if agreed := game.time_to_keep:
                owed = settings.grace or min(15 * MINUTE, settings.nominal_length // 10)
                had = time_between(agreed.time, agreed.time + owed, own)
            elif is_a_claim:
                owed = min(settings.claim_hours * HOUR, settings.nominal_length // 2)
                had = time_between(pings[0].at, warning.at, own)
            else:
                owed = min(settings.nominal_length, (first_deadline or now) - made)
                had = time_between(pings[0].at, ran_out, own)
            assert had >= owed - owed // 7, "they had time to play"
