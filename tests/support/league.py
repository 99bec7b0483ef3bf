"""Running a league in tests as people would, and reading what they would see."""

import re

from bot.demo import club
from bot.demo.simulation import Server
from tests.support.reading import reply, text
from tests.support.tables import table

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]


class Club(Server):
    """A server in which players go by name."""

    def __getitem__(self, name):
        return self.member(name)

    async def open(self, players=4, **settings):
        await self.mod("league create", name="Winter")
        await self.set(**settings)
        for name in NAMES[:players] if isinstance(players, int) else players:
            await self.do(name, "register")
        return self

    async def start(self, players=4, **settings):
        """Round 1 of four is Ann v Cat and Bob v Dan."""
        await self.open(players, **settings)
        return await self.next_round()

    async def set(self, **settings):
        for setting, value in settings.items():
            answer = await self.mod("league set", setting=setting, value=str(value))
            assert "is now" in text(answer), text(answer)

    async def do(self, who, command, /, **options):
        return await self.run(self[who], command, **options)

    async def press(self, who, does, message=None, /, **arguments):
        """The control that does that, on the message given or else on the latest public card that asks them."""
        return await self.use(self[who], does, reply(message) if message else None, **arguments)

    async def next_round(self):
        return [(first.name, second.name) for first, second in await club.next_round(self)]

    async def play(self, first, second, result="win", **options):
        await self.do(first, "report", result=result, **options)
        await self.press(second, "confirm")

    async def play_round(self, pairs, result="win"):
        for pair in pairs:
            await self.play(*pair, result)

    async def dispute(self, who, reason="That is wrong", **fields):
        form = await self.press(who, "ask_dispute")
        return await self[who].submit_modal(form, {"reason": reason, **fields})

    def thread_of(self, who):
        """Their latest game's."""
        return next(it for it in reversed(self.channel.threads) if who in it.name.split())

    async def write(self, who, words="hello"):
        await self[who].send(self.thread_of(who), words)

    async def undo(self, **options):
        return await self.press("Morgan", "undo", await self.mod("mod undo", **options))

    async def entry_number(self, words):
        """Of the latest log entry that has those words."""
        return (await self.moderator.autocomplete(self.channel, "mod undo", "entry", words))[0]["value"]

    async def standings(self, **options):
        return table(await self.mod("standings", **options))

    async def points(self):
        return {name: row["Pts"] for name, row in (await self.standings()).items()}

    def said(self, pattern):
        """The public messages that match."""
        return [message for message in self.messages() if re.search(pattern, text(message))]

    def pings(self, who):
        return [message for message in self.messages() if self[who].id in self.pinged(message)]
