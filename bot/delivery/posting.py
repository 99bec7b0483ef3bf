"""Turning one notice into messages in Discord, or bringing up to date those it became before."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import aiohttp
import discord

from bot.delivery import permissions, refusals
from bot.render import notices as rendering
from bot.render import payloads
from bot.render.message import Message
from bot.render.text import escape
from bot.service import Service, now
from bot.worker import Worker
from bot.writer import Batch
from core.language import say
from core.league import notices
from core.league.notices import Problem
from core.league.state import League
from storage import outbox
from storage.errors import StorageError
from storage.outbox import Post, Waiting

ARCHIVED, _LOCKED, TOO_MANY_THREADS = 50083, 160005, 160006
_SHUT = (ARCHIVED, _LOCKED, TOO_MANY_THREADS)  # why a thread takes no message
_UNPOSTED = Post(0, 0, "")

REQUEST_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Blocked(Exception):
    """Nothing can be posted until somebody fixes what the message names."""


class Refused(Blocked):
    """Discord has refused, although the bot's permissions look right."""


def is_refused_content(error: discord.HTTPException) -> bool:
    """Whether Discord may have refused it for words that somebody typed."""
    return error.code in refusals.FILTERED or (error.status == 400 and error.code not in _SHUT)


def may_pass(error: Exception) -> bool:
    """Whether it is a passing fault, so that the same request is worth making again."""
    if isinstance(error, discord.HTTPException):
        return error.status in (401, 408, 429) or error.status >= 500
    return isinstance(error, OSError | aiohttp.ClientError | StorageError)


def _is_out_of_reach(error: discord.HTTPException, message: Message) -> bool:
    """A message whose picture may be what is forbidden is worth one more try, without it."""
    if is_refused_content(error) or (error.status == 403 and message.picture):
        return False
    return error.status in (403, 404) or error.code in _SHUT


def message_of(client: discord.Client, post: Post) -> discord.PartialMessage:
    return client.get_partial_messageable(post.channel).get_partial_message(post.message)


def padded(messages: list[Message], parts: int) -> list[Message]:
    """At least that many, so that parts which are no longer needed go out of date."""
    filler = (
        messages[-1]
        if messages and messages[-1].outdated
        else Message(say("This part no longer applies."), outdated=True)
    )
    return messages + [filler] * (parts - len(messages))


def _attempt(channel: int) -> Post:
    """The record of a message that is on its way: a channel, but no message yet."""
    return _UNPOSTED._replace(channel=channel)


def _is_stale(sent: discord.Message, message: Message) -> bool:
    """Discord answers a repeated nonce with the first post, and the league may have moved on since."""
    shown = [sent.content, *(embed.description for embed in sent.embeds)]
    payload = payloads.for_editing(replace(message, files=()))
    meant = [payload["content"], payload["embed"] and payload["embed"].description]
    return " ".join(filter(None, shown)).split() != " ".join(filter(None, meant)).split()


def nonce(waiting: Waiting, channel: int, part: int) -> str:
    """The same on every try, and across an upgrade, so Discord drops the repeat of a post that arrived."""
    key = waiting.notice.key()
    tag = key.pop("type")
    named = ", ".join(f"{name}={value!r}" for name, value in key.items())
    identity = f"{channel}:{waiting.first}:{tag}({named}):{part}"  # a restore reuses row numbers
    return hashlib.sha256(identity.encode()).hexdigest()[:24]


class Delivery:
    def __init__(self, client: discord.Client, service: Service, league: League, waiting: Waiting) -> None:
        self._client = client
        self._service = service
        self.waiting = waiting
        self.league = league
        self.notice = waiting.notice
        self.is_new = False  # it has never been posted before
        self.problem: Problem | None = None  # why Discord took it only without what people had typed
        self.side_thread: int | None = None  # for a notice that is about no game
        self.next_step: notices.Notice | None = None  # it takes this one's place in the outbox

    @property
    def guild(self) -> discord.Guild:
        guild = self._client.get_guild(self.league.home.server)
        if guild is None or guild.unavailable:
            raise Blocked(say("The server cannot be reached."))
        return guild

    @property
    def channel(self) -> int:
        home = self.league.home
        if isinstance(self.notice, notices.ModeratorNotice) and home.moderator_channel:
            return home.moderator_channel
        if isinstance(self.notice, notices.FeedLine) and home.feed_channel:
            return home.feed_channel
        return home.channel

    @property
    def thread(self) -> int | None:
        return self.side_thread or self.league.threads.get(notices.game_of(self.notice) or 0)

    async def post(self, painter: Worker) -> None:
        try:
            await self._post(painter, self.league)
        except discord.HTTPException as error:
            if not is_refused_content(error):
                raise
            await self._post(painter, self.league.without_words())
            filtered = error.code in refusals.FILTERED
            self.problem = Problem.WORDS_REFUSED if filtered else Problem.MESSAGE_INVALID

    async def _post(self, painter: Worker, league: League) -> None:
        earlier = await outbox.posts(self._service.reader, self.league.id, self.notice)
        self.is_new = not any(post.message for post in earlier.values())
        messages = await self._render(league, parts=max(earlier, default=0) + 1)
        for part, message in enumerate(messages):
            await self._post_part(painter, part, earlier.get(part, _UNPOSTED), message)
        if self.notice.pinned:
            await self._pin(wanted=not messages[0].outdated)

    async def _render(self, league: League, parts: int) -> list[Message]:
        messages = await asyncio.to_thread(rendering.render, league, self.notice, now())
        if isinstance(self.notice, notices.Panel) and not league.ended:
            messages = [permissions.warned(messages[0], permissions.problems(self.guild, league))]
        return padded(messages, parts)

    async def _post_part(self, painter: Worker, part: int, before: Post, message: Message) -> None:
        if message.picture and permissions.lacking(self.guild, self.channel, permissions.FOR_PICTURES):
            message = replace(message, picture=None)
        moved = self.notice.follows_league and before.channel != self.channel
        if before.message and (message.spent or (moved and isinstance(self.notice, notices.Panel))):
            await self._delete(part, before)
        elif before.message and moved:  # it would go on showing the league as it is now
            await self._edit(
                before, Message(say("This league has moved to <#{channel}>.", channel=self.channel))
            )
        if moved:
            before = _UNPOSTED
        if not message.spent and before.checksum != payloads.checksum(message):
            place = partial(self._place, part, before)
            await payloads.with_picture(painter, message, place, replace(message, picture=None))

    async def _delete(self, part: int, before: Post) -> None:
        await _if_allowed(self._even_if_archived(before, message_of(self._client, before).delete))
        await self._mark(part, _UNPOSTED)

    async def _pin(self, wanted: bool) -> None:
        """A message is pinned only once, so that one which somebody unpins stays unpinned."""
        posts = await outbox.posts(self._service.reader, self.league.id, self.notice)
        pinned = posts.get(outbox.PIN, _UNPOSTED)._replace(checksum="")
        post = posts.get(0, _UNPOSTED)._replace(checksum="")
        if not (wanted and post.message) or permissions.lacking(self.guild, post.channel, permissions.TO_PIN):
            post = _UNPOSTED
        if post == pinned:
            return
        if pinned.message and not permissions.lacking(self.guild, pinned.channel, permissions.TO_PIN):
            await _if_allowed(message_of(self._client, pinned).unpin())
        if post.message:
            await _if_allowed(message_of(self._client, post).pin())
        await self._mark(outbox.PIN, post)

    async def _place(self, part: int, before: Post, message: Message) -> None:
        """The checksum is of what went out, so a card that lost its picture gets it at its next refresh."""
        checksum = payloads.checksum(message)
        # A try that left no record of its end may have arrived. Only repeating it finds that message.
        in_doubt = before.channel and not before.message
        # A game can end while its thread is being opened, which must not stay empty.
        fills_a_thread = isinstance(self.notice, notices.GameThread) and not before.message
        is_wanted = in_doubt or fills_a_thread or not message.outdated
        if before.message and await self._edit(before, message):
            await self._mark(part, before._replace(checksum=checksum))
        elif is_wanted and (sent := await self._send(message, part, before)):
            posted = Post(sent.channel.id, sent.id, checksum)
            if _is_stale(sent, message):
                await self._edit(posted, message)
            await self._mark(part, posted)

    async def _mark(self, part: int, posted: Post) -> None:
        async def job(batch: Batch) -> None:
            outbox.mark_posted(batch.transaction, self.league.id, self.notice, part, posted)

        await self._service.writer.submit(job)

    async def _send(self, message: Message, part: int, before: Post) -> discord.Message | None:
        """Send it to the game's thread if that works, else to the channel.

        A repeat goes where the first try went.
        """
        thread = None if before == _attempt(self.channel) else self.thread
        in_threads = thread and not permissions.lacking(
            self.guild, self.league.home.threads_in, permissions.IN_THREADS
        )
        if thread and in_threads and (sent := await self._send_to(thread, message, part, before)):
            return sent
        if isinstance(self.notice, notices.GameThread):
            return None  # /match shows the same card
        if lacking := permissions.lacking(self.guild, self.channel, permissions.TO_POST):
            raise Blocked(lacking[0])
        if sent := await self._send_to(self.channel, message, part, before):
            return sent
        raise Refused(
            say("Discord refuses my posts in <#{channel}>. Check my permissions there.", channel=self.channel)
        )

    async def _send_to(
        self, channel: int, message: Message, part: int, before: Post
    ) -> discord.Message | None:
        await self._mark(part, _attempt(channel))
        try:
            return await self._client.get_partial_messageable(channel).send(
                nonce=nonce(self.waiting, channel, part), **payloads.for_sending(message)
            )
        except discord.HTTPException as error:
            if not may_pass(error):
                await self._mark(part, before)  # it certainly did not arrive
            if _is_out_of_reach(error, message):
                return None
            raise

    async def _edit(self, before: Post, message: Message) -> bool:
        try:
            await self._even_if_archived(
                before, lambda: message_of(self._client, before).edit(**payloads.for_editing(message))
            )
        except discord.HTTPException as error:
            if _is_out_of_reach(error, message):
                return False
            raise
        return True

    async def _even_if_archived(self, before: Post, step: Callable[[], Awaitable[object]]) -> None:
        try:
            await step()
        except discord.HTTPException as error:
            if error.code != ARCHIVED or not await set_archived(self._client, before.channel, False):
                raise
            await step()
            if all(self.league.threads[game] != before.channel for game in self.league.live_threads):
                await set_archived(self._client, before.channel, True)


async def alert(client: discord.Client, league: League, problem: str) -> None:
    """Tell the league's creator. It is best effort: moderators also see the problem under their commands."""
    creator = league.people[1].account
    if creator is None or client.get_guild(league.home.server) is None:
        return
    text = (
        say("Announcements for **{league}** are waiting; none is lost.", league=escape(league.home.name))
        + f" {problem}"
    )
    with suppress(*REQUEST_FAULTS):
        await (await client.create_dm(discord.Object(creator))).send(text)


async def set_archived(client: discord.Client, thread: int, archived: bool) -> bool:
    """A thread's creator needs no permission for this, unless a moderator has locked it."""
    return await _if_allowed(client.http.edit_channel(thread, archived=archived))


async def _if_allowed(request: Awaitable[object]) -> bool:
    """Try something that the league can do without. An outage is still raised, to be tried again."""
    try:
        await request
    except discord.HTTPException as error:
        if may_pass(error):
            raise
        return False
    return True
