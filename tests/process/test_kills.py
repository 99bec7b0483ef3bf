"""SIGKILL in the middle of play. KILLS says how many times, and KILL_SEED at which moments."""

import asyncio
import os
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from core.league.model import Basis
from storage.database import read_only

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("KILLS", 3))
SEED = int(os.environ.get("KILL_SEED", 1))
PLAYERS = range(101, 109)
ROUNDS = 4
REQUESTS_A_LIFE = 120  # at most; a round takes about 70


class Season:
    """Plays league after league from wherever the database has got to, noting what the bot acknowledges."""

    def __init__(self, host):
        self.host = host
        self.chance = Random(SEED)
        self.number = 1
        self.promises = []  # (league number, what must be true of it)
        self.in_flight = Counter()
        self._marks = (f"mark{number}x" for number in count())

    async def play(self):
        while True:
            await self.step()

    async def step(self):
        league = await self.host.league(self.number)
        if league is None:
            await self.ask(None, "league create", "is open", bool, name=f"S{self.number}", rounds=ROUNDS)
        elif league.ended:
            self.number += 1
        elif absent := [it for it in PLAYERS if not league.entry_of(it)]:
            await self.together(map(self.register, absent))
        elif games := league.open_games():
            await self.together(self.settle(league, game) for game in games)
        elif league.round == ROUNDS:
            await self.ask(None, "league end", "has ended", lambda it: it.ended)
        elif league.draft:
            await self.ask(None, "round publish", "published", lambda it: it.round > league.round)
        else:
            await self.ask(None, "round pair", "raft", lambda it: it.draft or it.round > league.round)

    async def together(self, actions):
        async with asyncio.TaskGroup() as group:
            for action in actions:
                group.create_task(action)

    async def register(self, account):
        await self.ask(account, "register", "You are in", lambda it: it.entry_of(account))

    async def settle(self, league, game):
        first, second = (league.player(side) for side in game.sides)
        mark = next(self._marks)

        def won(it):
            return it.games[game.id].winner == game.first

        def noted(it):
            return any(mark in note.text for note in it.notes.values())

        if game.reports:
            await self.ask(second.account, "report", first.name, won, result="loss")
        elif self.chance.random() < 0.5:
            await self.ask(None, "mod result", first.name, won, player=first.name, result="win", reason=mark)
        else:
            link = f"https://example.org/{mark}"
            await self.ask(first.account, "report", first.name, noted, result="win", evidence=link)

    async def ask(self, account, command, acknowledgement, promise, **values):
        self.in_flight[command] += 1
        try:
            asking = self.host.do(account, command, **values) if account else self.host.mod(command, **values)
            assert acknowledgement.lower() in (await asking).lower()
            self.promises.append((self.number, promise))
        finally:
            self.in_flight[command] -= 1

    async def leagues(self):
        return [it for number in range(1, self.number + 1) if (it := await self.host.league(number))]

    async def check_the_file(self):
        async with read_only(self.host.database) as reader:
            await reader.check_integrity()
        leagues = await self.leagues()
        assert all(promise(leagues[number - 1]) for number, promise in self.promises)
        for league in leagues:
            check_whole(league)


def rulings(league):
    return [it.decision for it in league.games.values() if it.decision and it.decision.basis is Basis.RULING]


def check_whole(league):
    """Events are in one table and people and reasons in others, so half a change would not add up."""
    assert len(league.people) == len(league.entries) + 1  # the moderator
    cited = [it.note for it in rulings(league)]
    cited += [report.evidence for game in league.games.values() for report in game.reports]
    assert sorted(cited) == sorted(league.notes)
    for number in range(1, league.round + 1):
        assert sorted(side for it in league.games_in(number) for side in it.sides) == sorted(league.entries)


def check_announced(league, discord):
    for number in range(1, league.round + 1):
        assert len(discord.showing(f"## Round {number}", f"'rk:match:{league.id}'")) == 1
    for ruling in rulings(league):
        found = discord.showing(league.notes[ruling.note].text)
        assert len([it for it in found if not it["embeds"]]) == 1  # the match card repeats it
    for game in league.games.values():
        # A card asks for confirmation for as long as the game is open, and no longer.
        asking = discord.showing(f"rk:confirm:{league.id}:{game.id}:")
        assert len(asking) == bool(game.reports and not game.decision)


async def test_nothing_acknowledged_is_lost_and_everything_is_announced_once(host):
    season, moments, discord = Season(host), Random(SEED), host.discord
    interrupted = Counter()
    for _ in range(KILLS):
        bot = await host.start()
        await season.check_the_file()
        fatal = discord.requests + moments.randint(1, REQUESTS_A_LIFE)
        delay = moments.choice([0, moments.uniform(0, 0.02)])  # 0 is before the bot hears the answer

        def kill(bot=bot):
            interrupted.update(+season.in_flight)
            bot.kill()

        def count_down(fatal=fatal, delay=delay, kill=kill):
            if discord.requests == fatal:
                asyncio.get_running_loop().call_later(delay, kill) if delay else kill()

        discord.after_request = count_down
        playing = asyncio.create_task(season.play())
        await asyncio.wait([playing, asyncio.create_task(bot.wait())], return_when=asyncio.FIRST_COMPLETED)
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing
        assert bot.returncode == -9

    await host.start()
    await host.until_delivered()
    await season.check_the_file()
    leagues = await season.leagues()
    for league in leagues:
        check_announced(league, discord)
    assert season.promises and "ERROR" not in host.log
    empty = {it["id"] for it in discord.threads} - {it["channel_id"] for it in discord.messages.values()}
    print(
        f"{KILLS} kills, {len(season.promises)} changes acknowledged, {len(discord.messages)} messages, "
        f"{discord.repeats} repeats dropped by nonce, {len(empty)} of {len(discord.threads)} threads empty. "
        f"Commands cut short: {dict(interrupted)}"
    )
