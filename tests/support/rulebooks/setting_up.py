"""An organiser who types /league create, and from then on only taps the card that they were last shown."""

from typing import NamedTuple

from bot.demo.controls import find
from core.league.settings.catalogue import SETTINGS, section_of
from tests.support.forms import send
from tests.support.reading import doing, reply, text

_PLACES = ("First", "Second", "Third", "Fourth", "Fifth")


class Organiser:
    """A button, a choice from a menu and a whole form are a tap each."""

    def __init__(self, club, card):
        self.club, self.card, self.taps = club, card, 0

    def sees(self, does, **arguments):
        return find(reply(self.card), does, **arguments)

    async def tap(self, does, **arguments):
        self.taps += 1
        self.card = await self.club.press("Morgan", does, self.card, **arguments)

    async def fill(self, does, answers, **arguments):
        await self.tap(does, **arguments)
        self.taps += 1
        self.card = await send(self.club.moderator, self.card, **answers)
        assert self.sees("section"), text(self.card)  # neither a refusal nor a question

    async def set(self, name, answers, **arguments):
        if not self.sees("ask_setting", name=name):
            key = section_of(SETTINGS[name])
            if not self.sees("section", key=key):
                await self.all_settings()
            await self.tap("section", key=key)
        await self.fill("ask_setting", answers, name=name, **arguments)

    async def all_settings(self):
        self.taps += 1
        button = next(it for it in doing(self.card, "section") if not it.arguments)
        self.card = await button.use(self.club.moderator)


class Pick(NamedTuple):
    """From the set-up card's menus."""

    game: str
    format: str | None = None
    pace: str | None = None

    async def __call__(self, organiser):
        for menu, choice in self._asdict().items():
            if choice:
                await organiser.tap("choose", menu=menu, choice=choice)


def form(part, **answers):
    """One of the set-up card's."""
    return lambda organiser: organiser.fill("ask_part", answers, part=part)


def settings(**values):
    """Each from its section. One that starts with # is a new channel."""

    async def step(organiser):
        for name, value in values.items():
            given = organiser.club.guild.create_text_channel(value[1:]) if str(value)[0] == "#" else value
            await organiser.set(name, {name: given})

    return step


def tiebreaks(*codes):
    answers = dict.fromkeys(_PLACES) | dict(zip(_PLACES, codes, strict=False))
    return lambda organiser: organiser.set("tiebreaks", answers)


def bonus(*line):
    answers = dict(zip(("quantity", "comparison", "limit", "worth"), line, strict=True))
    return lambda organiser: organiser.set("bonuses", answers)


async def set_up(club, name, steps, **options):
    organiser = Organiser(club, await club.mod("league create", name=name, **options))
    for step in steps:
        await step(organiser)
    return organiser
