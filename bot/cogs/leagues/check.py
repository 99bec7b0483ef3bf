"""/league check does, once, each kind of thing that a league needs of Discord, and tidies up afterwards."""

import io
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import discord
from discord.ext import commands

from bot import pictures
from bot.delivery import permissions, refusals, roll_call, threads
from bot.interactions import throttle
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.pictures.values import Picture, Plot, Point
from bot.render.message import Message, card
from bot.render.text import clip, escape
from bot.worker import Worker
from core.errors import Refusal
from core.language import Saying, say
from core.league.notices import PlayerRole
from core.league.state import League
from core.numbers import say_n

T = TypeVar("T")
_TITLE = Saying("Roundkeeper check")


class CheckResult(NamedTuple):
    what: str
    works: bool
    error: str = ""  # Discord's own words
    fix: str = ""


class Check(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def check(self, ctx: Context) -> Message:
        """Try everything that this league needs of Discord, and say what fails"""
        ctx.spend(throttle.CHECK)
        try:
            ctx.league = await roll_call.take(ctx.guild, ctx.service, ctx.league, ctx.member)
        except TimeoutError:
            raise Refusal(
                say("Discord did not say what the players may do. Try again in a minute.")
            ) from None
        role_refusal = ctx.bot.courier.refusal((ctx.league.id, PlayerRole.lane))
        return results_card(
            await LiveCheck(ctx.bot, ctx.guild, ctx.bot.painter).run(ctx.league, role_refusal)
        )


class LiveCheck:
    def __init__(self, client: discord.Client, guild: discord.Guild, painter: Worker) -> None:
        self._client = client
        self._guild = guild
        self._painter = painter
        self._results: list[CheckResult] = []
        self._litter: list[discord.Message | discord.PartialMessage] = []

    async def run(self, league: League, role_refusal: str | None) -> list[CheckResult]:
        home = league.home
        try:
            await self._posting(home.channel, with_picture=True)
            if home.moderator_channel:
                await self._posting(home.moderator_channel, with_picture=False)
            if league.settings.threads:
                await self._thread(home.threads_in)
        finally:
            await self._tidy()
        if not permissions.is_hidden(self._guild.get_channel(home.channel)):  # or there is no telling
            hindered = permissions.players_problems(self._guild, league)
            self._checked(say("The players can read, write and answer"), "\n".join(hindered))
        if home.moderator_role:
            self._checked(say("Ping the moderator role"), permissions.ping_problem(self._guild, home))
        if home.player_role:
            problem = permissions.role_problem(self._guild, home.player_role) or role_refusal
            self._checked(say("Give the player role"), problem)
        return self._results

    def _checked(self, what: str, problem: str | None) -> None:
        what = say("{test} (checked, not tried)", test=what)
        self._results.append(CheckResult(what, not problem, fix=problem or ""))

    async def _try(self, what: str, channel: int, needs: tuple[str, ...], attempt: Awaitable[T]) -> T | None:
        """Discord passes over some missing permissions in silence, so those are looked up too."""
        what = say("{test} in <#{channel}>", "a test is like “Post a picture”", test=what, channel=channel)
        fix = " ".join(permissions.lacking(self._guild, channel, needs))
        try:
            done = await attempt
        except (discord.HTTPException, Refusal) as error:
            self._results.append(CheckResult(what, False, str(error), fix or _usual_fix(error)))
            return None
        self._results.append(CheckResult(what, not fix, fix=fix))
        return done

    async def _send(self, channel: int, *files: discord.File) -> discord.Message:
        embed = card(_TITLE(), say("This message removes itself."))
        sent = await self._client.get_partial_messageable(channel).send(embed=embed, silent=True, files=files)
        self._litter.append(sent)
        return sent

    async def _picture(self, channel: int) -> None:
        picture = Picture(
            "check.png", _TITLE(), "", Plot([Point(1, 1, False)], 2), [], say("A test picture.")
        )
        png = await self._painter.run(pictures.draw, picture)
        await self._send(
            channel, discord.File(io.BytesIO(png), picture.file_name, description=picture.alt_text)
        )

    async def _pin(self, message: discord.Message) -> None:
        await message.pin()
        with suppress(discord.HTTPException):  # Discord adds a line that says so
            history = message.channel.history(limit=10, after=message)
            self._litter += [
                shown
                async for shown in history
                if shown.type is discord.MessageType.pins_add and shown.author == self._client.user
            ]

    async def _posting(self, channel: int, with_picture: bool) -> None:
        if sent := await self._try(
            say("Post", "a test: do so with a message"), channel, permissions.TO_POST, self._send(channel)
        ):
            await self._try(
                say("Edit", "a test: do so with a message"),
                channel,
                (),
                sent.edit(embed=card(_TITLE(), say("Edited."))),
            )
            if with_picture:
                await self._try(
                    say("Pin", "a test: do so with a message"), channel, permissions.TO_PIN, self._pin(sent)
                )
                await self._try(
                    say("Post a picture"), channel, permissions.FOR_PICTURES, self._picture(channel)
                )

    async def _thread(self, channel: int) -> None:
        place, needs = self._guild.get_channel(channel), permissions.to_open_threads(self._guild, channel)
        if not isinstance(place, threads.Place):
            self._checked(say("Open a thread"), " ".join(permissions.lacking(self._guild, channel, needs)))
            return
        thread = await self._try(say("Open a thread"), channel, needs, threads.create(place, _TITLE()))
        if thread is None:
            return
        self._litter.append(await _opening_of(thread, place))
        if await self._try(say("Post to a thread"), channel, permissions.IN_THREADS, self._send(thread.id)):
            await self._try(say("Read a thread's history"), channel, permissions.TO_READ, _latest(thread))
        await self._tidy()  # an archived thread takes no changes
        await self._try(say("Archive a thread"), channel, (), thread.edit(archived=True))

    async def _tidy(self) -> None:
        while self._litter:
            message = self._litter.pop()
            try:
                with suppress(discord.NotFound):
                    await message.delete()
            except discord.HTTPException as error:
                what = say("Remove a test message from <#{channel}>", channel=message.channel.id)
                self._results.append(CheckResult(what, False, str(error), say("Please delete it by hand.")))


async def _opening_of(
    thread: discord.Thread, place: threads.Place
) -> discord.Message | discord.PartialMessage:
    """A forum post's first message, or a channel's “started a thread” line. Both hold its name."""
    where = thread if isinstance(place, discord.ForumChannel) else place
    with suppress(discord.HTTPException):
        async for message in where.history(limit=10):
            if message.author.id == thread.owner_id and message.content == thread.name:
                return message
    return where.get_partial_message(thread.id)  # the best guess, where history cannot be read


async def _latest(thread: discord.Thread) -> None:
    if not [message async for message in thread.history(limit=1)]:
        raise Refusal(say("no messages"))


def _usual_fix(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return say("Whoever hosts the bot should look at its log.")
    if error.status == 429:
        return say("Discord has asked me to slow down. Nothing is wrong; try again in a few minutes.")
    if error.status >= 500:
        return say("Discord is struggling. Try again in a few minutes.")
    return {
        refusals.TWO_FACTOR: str(refusals.TWO_FACTOR_FIX),
        160006: say("The server has all the active threads it may. Archive some."),
        40067: say("That forum requires a tag on each post. Turn that off in its settings."),
        200000: say("AutoMod blocks it. Exempt my role in Server Settings, under AutoMod."),
    }.get(error.code, say("Check my role, and that channel's permissions for it."))


def results_card(found: Sequence[CheckResult]) -> Message:
    failing = [result for result in found if not result.works]
    title = (
        say_n("{count} thing fails", "{count} things fail", len(failing))
        if failing
        else say("Everything works")
    )
    return Message(
        embed=card(title, *map(_failure, failing), *(f"✅ {result.what}" for result in found if result.works))
    )


def _failure(failed: CheckResult) -> str:
    error = f"\nDiscord: {escape(clip(failed.error, 150))}" if failed.error else ""
    return f"❌ **{failed.what}**{error}\n{failed.fix}"
