"""League after league, played from wherever the database has got to, noting what the bot acknowledges.

They come in fours: a team league on Lichess and its next season, then a Swiss with a double-elimination cut
and its next season. Before each, a visitor joins and is erased.
"""

import asyncio
import re
from collections import Counter
from itertools import count
from random import Random

from core.league.rules.knockout import by_lot
from core.league.rules.sites.matching import site_names
from tests.process.payloads import MODERATOR, Member

PLAYERS = range(101, 109)
VISITORS = 1000  # and the league's number
CUT = 4


class Seasons:
    def __init__(self, host, lichess, seed):
        self.host, self.lichess, self.chance = host, lichess, Random(seed)
        self.number = 1
        self.promises = []  # (league number, what must be true of it)
        self.in_flight = Counter()
        self._marks = (f"mark{number}x" for number in count())

    async def play(self):
        while True:
            league = await self.host.league(self.number)
            if league is None:
                await self.create()
            elif league.ended:
                self.number += 1
            elif league.round or league.draft or not await self.prepare(league):
                await self.carry_on(league)

    async def leagues(self):
        return [it for number in range(1, self.number + 2) if (it := await self.host.league(number))]

    async def create(self):
        teams = {"boards": 2} if self.number % 4 == 1 else {}
        await self.mod("league create", "is open", bool, name=f"S{self.number}", rounds=2, **teams)

    async def prepare(self, league):
        """Returns whether there was anything left to do."""
        in_teams = league.settings.boards
        if in_teams and not league.settings.site:
            await self.mod(
                "league set", "is now", lambda it: it.settings.site, setting="site", value="lichess"
            )
        elif not league.erased:
            await self.visit(league, VISITORS + league.id)
        elif absent := [it for it in PLAYERS if not league.entry_of(it)]:
            await self.together(map(self.register, absent))
        elif single := [it for it in PLAYERS if in_teams and league.entry_of(it).id not in league.team_of]:
            await self.together(map(self.put_in_a_team, single))
        elif unlinked := [it for it in PLAYERS if in_teams and not site_name(league, it)]:
            await self.together(map(self.vouch, unlinked))
        else:
            return False
        return True

    async def carry_on(self, league):
        if games := league.open_games():
            await self.together(self.settle(league, game) for game in games)
        elif not league.played_out and league.draft:
            await self.mod("round publish", "published", lambda it: it.round > league.round)
        elif not league.played_out:
            await self.mod("round pair", "raft", lambda it: it.draft or it.round > league.round)
        elif not league.settings.boards and not league.cut:
            await self.cut(league)
        elif league.id % 2:
            button = await self.find("open_season", "league next")
            await self.mod(button, "season is open", lambda it: it.ended and it.home.series)
        else:
            await self.mod("league end", "has ended", lambda it: it.ended)

    async def together(self, actions):
        async with asyncio.TaskGroup() as group:
            for action in actions:
                group.create_task(action)

    async def visit(self, league, account):
        if not league.entry_of(account):
            await self.ask(account, "register", "You are in", lambda it: it.entry_of(account) or it.erased)
        await self.ask(account, "rk:erase:0", "is erased", lambda it: it.erased and not it.entry_of(account))

    async def register(self, account):
        await self.ask(account, "register", "You are in", lambda it: it.entry_of(account))

    async def put_in_a_team(self, account):
        def in_one(league):
            return league.entry_of(account).id in league.team_of

        await self.mod("mod team", "Team", in_one, team=f"Team {account % 4}", member=Member(account))

    async def vouch(self, account):
        name = f"user{account}"
        self.lichess.add_user(name)
        options = {"site": "lichess", "username": name, "member": Member(account)}
        await self.mod("link", "On your word", lambda it: site_name(it, account) == name, **options)

    async def cut(self, league):
        options = {"size": CUT, "elimination": "double"}
        if by_lot(league, CUT):
            await self.mod(await self.find("cut_by_lot", "league cut", **options), "", lambda it: it.cut)
        else:
            await self.mod("league cut", "", lambda it: it.cut, **options)

    async def settle(self, league, game):
        first, second = (league.player(side) for side in game.sides)
        mark, luck = next(self._marks), self.chance.random()

        def won(it):
            return it.games[game.id].winner == game.first

        def noted(it):
            return any(mark in note.text for note in it.notes.values())

        if game.reports:
            await self.ask(second.account, "report", first.name, won, result="loss")
        elif luck < 0.4:
            await self.mod("mod result", first.name, won, player=first.name, result="win", reason=mark)
        elif accounts := site_names(league, game):
            self.lichess.play(*accounts, id=f"g{league.id:04}{game.id:03}")
            await self.ask(first.account, f"rk:look:{league.id}:{game.id}", first.name, won)
        else:
            link = f"https://example.org/{mark}"
            await self.ask(first.account, "report", first.name, noted, result="win", evidence=link)

    async def find(self, does, command, **values):
        """A button on that command's answer."""
        return re.search(rf"rk:{does}:[\d:]+", await self.host.mod(command, **values))[0]

    async def mod(self, command, acknowledgement, promise, **values):
        await self.ask(MODERATOR, command, acknowledgement, promise, **values)

    async def ask(self, account, command, acknowledgement, promise, **values):
        kind = command.split(":")[1] if ":" in command else command
        self.in_flight[kind] += 1
        try:
            assert acknowledgement.lower() in (await self.host.do(account, command, **values)).lower()
            self.promises.append((self.number, promise))
        finally:
            self.in_flight[kind] -= 1


def site_name(league, account):
    return league.player(league.entry_of(account).id).site_name
