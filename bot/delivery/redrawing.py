"""Taking an erased person out of what the bot has posted. It only edits, renames and deletes.

It can stop at any point: done again, it skips what is already as it should be.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import discord

from bot.delivery import permissions, posting, threads
from bot.render import notices as rendering
from bot.render import payloads
from bot.render.message import Message
from bot.render.text import escape
from bot.service import Service, now
from bot.worker import Worker
from bot.writer import Batch
from core.language import say
from core.league import notices
from core.league.appearances import appearances_of
from core.league.notices import Notice
from core.league.state import League
from storage import leagues, outbox
from storage.outbox import Post


async def redraw(
    client: discord.Client,
    service: Service,
    painter: Worker,
    guild: discord.Guild,
    league_id: int,
    person: int,
) -> None:
    league, entries = await service.league(league_id), await leagues.read_log(service.reader, league_id)
    seen = await asyncio.to_thread(appearances_of, league, entries, person)
    work = _Redrawing(client, service, painter, guild, league_id)
    for notice in filter(seen.may_be_in, await outbox.posted(service.reader, league_id)):
        if isinstance(notice, notices.Screenshot):
            await work.caption(notice, seen.screenshots[notice.note])
        else:
            await work.card(notice)
    for game in sorted(seen.games & league.threads.keys()):
        await work.thread(game, rename=game in seen.played)
    if work.left:
        games = tuple(game for game, thread in league.threads.items() if thread in work.left)
        refused = notices.RedrawRefused(person, games, now())
        await service.apply(league_id, None, lambda change: change.notify(refused))


async def rename(
    client: discord.Client,
    service: Service,
    painter: Worker,
    guild: discord.Guild,
    league_id: int,
    games: Sequence[int],
) -> None:
    """The threads of a seat that has changed hands."""
    work = _Redrawing(client, service, painter, guild, league_id)
    for game in games:
        await work.thread(game, rename=True)


async def catch_up(batch: Batch, league_id: int, erased_before: set[int]) -> None:
    """After a delivery: what was on its way during an erasure has arrived with the old name."""
    for person in (await batch.league(league_id)).erased - erased_before:
        outbox.add(batch.transaction, league_id, notices.Redraw(person))
        batch.lanes.add((league_id, notices.Redraw.lane))


class _Redrawing:
    def __init__(
        self, client: discord.Client, service: Service, painter: Worker, guild: discord.Guild, league_id: int
    ) -> None:
        self._client = client
        self._service = service
        self._painter = painter
        self._guild = guild
        self._league_id = league_id
        self._shut: set[int] = set()  # Discord bans those who repeat refused requests
        self.left: set[int] = set()  # the channels and threads in which something stays

    async def card(self, notice: Notice) -> None:
        """Until nothing changes, as its own lane may have drawn a newer card under this one."""
        posts = await outbox.posts(self._service.reader, self._league_id, notice)
        posts = {part: post for part, post in posts.items() if part >= 0 and post.message}
        moment, drawn = now(), -1
        while (league := await self._service.league(self._league_id)).log_length != drawn:
            before, drawn = dict(posts), league.log_length
            for part, message in (await self._render(league, notice, moment, posts)).items():
                if (
                    posts[part].checksum != payloads.checksum(message)
                    and posts[part].channel not in self._shut
                ):
                    async with self._trying(posts[part].channel):
                        posts[part] = await self._replace(league, notice, part, posts[part], message)
            if posts == before:
                return

    async def _render(
        self, league: League, notice: Notice, moment: int, posts: dict[int, Post]
    ) -> dict[int, Message]:
        """Only the parts that are posted are rendered."""
        try:
            messages = await asyncio.to_thread(rendering.render, league, notice, moment)
        except LookupError:  # it is about something that an undo has taken away
            messages = []
        messages = posting.padded(messages, max(posts, default=0) + 1)
        if permissions.lacking(self._guild, league.home.channel, permissions.FOR_PICTURES):
            messages = [replace(message, picture=None) for message in messages]
        return {part: messages[part] for part in posts}

    async def _replace(self, league: League, notice: Notice, part: int, post: Post, message: Message) -> Post:
        try:
            await self._edit(post, message)
        except discord.HTTPException as error:
            if not posting.is_refused_content(error):
                raise
            plain = await self._render(league.without_words(), notice, now(), {part: post})
            await self._edit(post, plain[part])
        done = post._replace(checksum=payloads.checksum(message))
        await self._note(notice, part, done)
        return done

    async def _edit(self, post: Post, message: Message) -> None:
        posted = posting.message_of(self._client, post)
        if message.spent:
            await self._even_if_archived(post.channel, posted.delete)
            return
        # Nobody is mentioned anew. Those who were stay so, or a phone may show them as raw IDs.
        mentioned = await self._mentioned(posted) if message.pings else set()
        quiet = replace(message, pings=[account for account in message.pings if account in mentioned])
        quiet = replace(quiet, role_pings=())

        async def send(shown: Message) -> None:
            await self._even_if_archived(post.channel, lambda: posted.edit(**payloads.for_editing(shown)))

        await payloads.with_picture(self._painter, quiet, send, replace(quiet, picture=None))

    async def _mentioned(self, posted: discord.PartialMessage) -> set[int]:
        thread = self._guild.get_channel(posted.channel.id) is None
        home = (await self._service.league(self._league_id)).home
        if permissions.lacking(
            self._guild, home.threads_in if thread else posted.channel.id, permissions.TO_READ
        ):
            return set()
        return {user.id for user in (await posted.fetch()).mentions}

    async def caption(self, notice: notices.Screenshot, game: int) -> None:
        """The picture is sent again, as its description names the players too."""
        league = await self._service.league(self._league_id)
        post = (await outbox.posts(self._service.reader, league.id, notice))[0]
        caption = say("{game}: a screenshot.", game=_title(league, game))
        done = post._replace(checksum=payloads.checksum(Message(caption)))
        if post == done or post.channel in self._shut:
            return
        async with self._trying(post.channel):
            posted = await posting.message_of(self._client, post).fetch()

            async def edit() -> None:
                files = [await picture.to_file(description=caption) for picture in posted.attachments]
                await posted.edit(content=escape(caption), attachments=files)

            await self._even_if_archived(post.channel, edit)
            await self._note(notice, 0, done)

    async def thread(self, game: int, rename: bool) -> None:
        """Last, so that it also closes again a thread that was opened for an edit."""
        channel = (await self._service.league(self._league_id)).threads[game]
        if channel in self._shut:
            return
        async with self._trying(channel):
            thread = await self._client.fetch_channel(channel)
            assert isinstance(thread, discord.Thread)
            league = await self._service.league(self._league_id)
            renamed = rename and await self._rename(league, game, thread)
            if game not in league.live_threads and (renamed or not thread.archived):
                await self._client.http.edit_channel(channel, archived=True)

    async def _rename(self, league: League, game: int, thread: discord.Thread) -> bool:
        notice, name = notices.GameThread(game), _title(league, game)
        post = (await outbox.posts(self._service.reader, league.id, notice))[outbox.THREAD]
        done = post._replace(checksum=payloads.checksum(Message(name)))
        if thread.name == name or post == done:
            return False
        try:
            await self._call(thread, name)
        except discord.HTTPException as error:
            if not posting.is_refused_content(error):
                raise
            await self._call(thread, _title(league.without_words(), game))
        if post.checksum:  # Discord noted the last renaming in the thread, in a line that nobody can delete
            self.left.add(thread.id)
        await self._note(notice, outbox.THREAD, done)
        return True

    async def _call(self, thread: discord.Thread, name: str) -> None:
        """The thread's own name goes last, since that shows all of this to be done."""
        in_a_forum = isinstance(self._guild.get_channel(thread.parent_id), discord.ForumChannel)
        place = self._client.get_partial_messageable(thread.id if in_a_forum else thread.parent_id)
        openings = []
        if permissions.lacking(self._guild, thread.parent_id, permissions.TO_READ):
            self.left.add(thread.id)
        else:
            openings = [
                found async for found in place.history(around=thread, limit=11) if _opens(found, thread)
            ]
        for message in openings:
            if in_a_forum:
                await self._even_if_archived(thread.id, partial(message.edit, content=escape(name)))
            else:  # Discord's "started a thread" line cannot be edited
                await message.delete()
        await self._even_if_archived(thread.id, partial(self._client.http.edit_channel, thread.id, name=name))

    async def _note(self, notice: Notice, part: int, post: Post) -> None:
        async def job(batch: Batch) -> None:
            outbox.mark_redrawn(batch.transaction, self._league_id, notice, part, post)

        await self._service.writer.submit(job)

    async def _even_if_archived(self, channel: int, step: Callable[[], Awaitable[object]]) -> None:
        try:
            await step()
        except discord.HTTPException as error:
            if error.code != posting.ARCHIVED:
                raise
            await self._client.http.edit_channel(channel, archived=False)
            await step()

    @asynccontextmanager
    async def _trying(self, channel: int) -> AsyncIterator[None]:
        """What has been deleted needs nothing, and a refusal must not keep the rest from being done."""
        try:
            yield
        except discord.NotFound:
            pass
        except discord.HTTPException as error:
            if posting.may_pass(error):
                raise
            self.left.add(channel)
            if not posting.is_refused_content(error):
                self._shut.add(channel)


def _opens(message: discord.Message, thread: discord.Thread) -> bool:
    """Whether it is a forum post's first message, or the line that announced the thread."""
    is_kind = message.channel.id == thread.id or message.type is discord.MessageType.thread_created
    is_its = message.id == thread.id or message.content in (thread.name, escape(thread.name))
    return message.author.id == thread.owner_id and is_kind and is_its


def _title(league: League, game_id: int) -> str:
    game = league.games.get(game_id) or league.friendlies.get(game_id) or league.pods.get(game_id)
    return threads.title(league, game) if game else say("A withdrawn game")
