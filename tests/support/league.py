"""Running a league in tests as people would, and reading what they would see."""

import re
from fractions import Fraction

from discord import ButtonStyle

from bot.demo import club
from bot.demo.simulation import Server

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]


def text(shown):
    """Everything readable in a message, or in the latest answer to an interaction."""
    message = reply(shown)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def reply(shown):
    if hasattr(shown, "followups"):
        return (shown.followups[-1] if shown.followups else shown.response).message
    return shown


def green(shown):
    """The label of the suggested button."""
    items = (item for row in reply(shown).components for item in row.children)
    return next(item.label for item in items if getattr(item, "style", None) is ButtonStyle.success)


def filled(form):
    """What a form's text fields hold when it opens."""
    assert form.modal, text(form)
    inputs = (it for row in form.modal["components"] for it in row.get("components") or [row["component"]])
    return {it["custom_id"]: it["value"] for it in inputs if it.get("value")}


def block(shown):
    return text(shown).split("```")[1].strip("\n").split("\n")


def table(shown):
    """The standings' code block as {name: {column: value}}, top row first."""
    lines = block(shown)
    if lines[0].endswith(" Name"):
        heads = lines[0].split()[:-1]
        rows = [line.split(maxsplit=len(heads)) for line in lines[1:]]
    else:
        depth = next(place for place, line in enumerate(lines) if line.split()[0][0].isdigit())
        heads = " ".join(lines[:depth]).split()
        groups = [lines[start : start + depth + 1] for start in range(depth, len(lines), depth + 1)]
        rows = [[*" ".join(group[:-1]).split(), group[-1].strip()] for group in groups]
    return {row[-1]: dict(zip(heads, map(_figure, row[:-1]), strict=True)) for row in rows}


def _figure(cell):
    return None if cell == "-" else Fraction(cell.strip("~%"))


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

    async def press(self, who, label, message=None):
        """On the message given, or else on the latest public card that asks them."""
        message = reply(message) if message else self.card_for(self[who], label)
        return await self[who].click(message, label=label)

    async def next_round(self):
        return [(first.name, second.name) for first, second in await club.next_round(self)]

    async def play(self, first, second, result="win", **options):
        await self.do(first, "report", result=result, **options)
        await self.press(second, "Confirm")

    async def play_round(self, pairs, result="win"):
        for pair in pairs:
            await self.play(*pair, result)

    async def dispute(self, who, reason="That is wrong", **fields):
        form = await self.press(who, "Dispute")
        return await self[who].submit_modal(form, {"reason": reason, **fields})

    def thread_of(self, who):
        """Their latest game's."""
        return next(it for it in reversed(self.channel.threads) if who in it.name.split())

    async def write(self, who, words="hello"):
        await self[who].send(self.thread_of(who), words)

    async def undo(self, **options):
        return await self.press("Morgan", "Confirm undo", await self.mod("mod undo", **options))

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
