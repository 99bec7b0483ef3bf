"""Running a league in tests as people would, and reading what they would see."""

import re

from bot.demo import club
from bot.demo.controls import controls, find
from bot.render.message import Button, Message
from bot.render.payloads import for_sending
from core.league.rules.no_shows.strikes import strikes
from core.league.rules.teams.rosters import named
from storage import leagues
from tests.support.reading import reply, says, suggested, text
from tests.support.server import TroubledServer
from tests.support.tables import table

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]


class Club(TroubledServer):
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
            assert says(answer, "“{setting}” is now {value}."), text(answer)

    async def do(self, who, command, /, **options):
        return await self.run(self[who], command, **options)

    async def press(self, who, does, message=None, /, **arguments):
        """The control that does that: on the message, or else on the latest public card that asks them."""
        return await self.use(self[who], does, reply(message) if message else None, **arguments)

    async def from_match(self, who, does, /, **arguments):
        return await self.press(who, does, await self.do(who, "match"), **arguments)

    async def press_id(self, who, custom_id):
        """As on a card that was posted long ago, or somewhere else."""
        with self.env.time_context():
            card = Message("?", rows=[[Button("?", custom_id)]])
            posted = await self.env.bot.get_channel(self.channel.id).send(**for_sending(card))
        return await self[who].click(posted, custom_id=custom_id)

    async def report(self, who, verdict, card=None, /, **typed):
        """Through the form, from that card or else from their /match."""
        form = await self.press(who, "ask_result", card or await self.do(who, "match"))
        return await self[who].submit_modal(form, {"verdict": verdict, **typed})

    async def rule(self, player, verdict, card=None, /, by="Morgan"):
        """How the game went for that player, on that ruling card or else on the queue's."""
        card = card or await self.do(by, "mod queue")
        return await self.press(by, "rule", card, entry=await self.entry(player), verdict=verdict)

    async def follow_suggestion(self, card, by="Morgan"):
        return await suggested(card).use(self[by])

    async def correct(self, **options):
        return await self.press("Morgan", "correct", await self.mod("mod result", **options))

    async def erase(self, who):
        return await self.press(
            who, "erase", await self.press(who, "ask_erase", await self.do(who, "privacy"))
        )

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

    async def league(self):
        """The state of the server's newest."""
        service = self.env.bot.service
        return await service.league(
            max(it.id for it in await leagues.listings(service.reader, self.guild.id))
        )

    async def entry(self, who):
        """The number by which controls name them."""
        league = await self.league()
        return named(league, who) or league.entry_of(self[who].id).id

    async def game_on(self, shown):
        """Which game a card's controls are for: its round, and its two players."""
        control = next(it for it in controls(reply(shown)) if "game_id" in it.arguments)
        league = await self.env.bot.service.league(int((control.option or control.custom_id).split(":")[2]))
        game = league.games[int(control.arguments["game_id"])]
        return game.round, *map(league.name, game.sides)

    async def strikes(self, who):
        entry = await self.entry(who)
        return strikes(await self.league(), entry)[entry]

    async def standings(self, **options):
        return table(await self.mod("standings", **options))

    async def pages(self, first, does):
        """All of them. `does` turns them."""
        pages = [reply(first)]
        while onward := find(pages[-1], does, page=len(pages)):
            pages.append(reply(await onward.use(self.moderator)))
        return pages

    async def rules(self):
        return "\n".join(map(text, await self.pages(await self.mod("rules"), "rules")))

    async def points(self):
        return {name: row.get("Pts", row.get("MP")) for name, row in (await self.standings()).items()}

    def said(self, pattern):
        """The public messages that match."""
        return [message for message in self.messages() if re.search(pattern, text(message))]

    def announced(self, number=r"\d+"):
        """The pairings of that round, or of any."""
        return [message for message in self.messages() if re.match(rf"## Round {number}\b", message.content)]

    def offering(self, does, /, **arguments):
        """The public messages with a control that does that."""
        return [message for message in self.messages() if find(message, does, **arguments)]

    def inbox(self, who):
        """Their direct messages from the bot."""
        if self[who].id not in self.env.backend.dm_channels:
            return []
        return [it for it in self[who].user.dm_channel.history() if not it.flags.ephemeral]

    def pings(self, who):
        return [message for message in self.messages() if self[who].id in self.pinged(message)]


def posts_in(channel):
    """Its public messages, without the panel and Discord's lines about pins."""
    return [it for it in channel.history() if not (it.flags.ephemeral or it.is_system() or is_panel(it))]


def is_panel(message):
    return find(message, "/league export") is not None
