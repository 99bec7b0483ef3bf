"""A game's thread: opening it, seeing who has written there, and archiving it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.delivery import permissions, posting, roll_call
from bot.delivery.posting import Delivery
from bot.render.text import clip, escape, unlinked
from bot.service import Service, now
from bot.views.people import accounts
from bot.writer import Batch
from core.language import say
from core.league.change import Change
from core.league.model import Friendly, Game, Pod, Talk, Talker, Unreadable
from core.league.notices import FriendlyCard, GameThread, LeagueCard, Problem
from core.league.records import Thread
from core.league.rules.no_shows import doubts
from core.league.settings import MINUTE
from core.league.state import League
from storage import leagues, outbox
from storage.outbox import Post

MOST_MESSAGES = 1000
READ_AT_ONCE = 10
SAMPLE = 2  # players who are checked to see a thread that is for all
AFTER_A_REFUSAL = 15 * MINUTE  # before a league tries to open another thread there

Played = Game | Friendly | Pod
Place = discord.TextChannel | discord.ForumChannel


async def create(place: Place, name: str) -> discord.Thread:
    week: Final = 10080  # minutes
    if isinstance(place, discord.ForumChannel):
        return (await place.create_thread(name=name, content=escape(name), auto_archive_duration=week)).thread
    # Public, since a moderator role cannot read private threads.
    public = discord.ChannelType.news_thread if place.is_news() else discord.ChannelType.public_thread
    return await place.create_thread(name=name, type=public, auto_archive_duration=week)


def title(league: League, game: Played) -> str:
    return clip(unlinked(f"{_lead(league, game)}{league.title(game)}"), 100)


def _lead(league: League, game: Played) -> str:
    return f"R{game.round}: " if league.settings.has_rounds else ""


class Opener:
    """A league works without threads, so a refusal here blocks nothing."""

    def __init__(self, service: Service) -> None:
        self._service = service
        # By league and channel. What stopped one game's thread would stop the next one's.
        self._refused: TTLCache[tuple[int, int], bool] = TTLCache(10_000, AFTER_A_REFUSAL, now)
        # By channel and name, so that a thread on its way to one league is no stray to another.
        self._opening: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    def place_for(self, delivery: Delivery, game_id: int) -> Place | None:
        """Where the game's thread would go, if it needs one and may get one."""
        league = delivery.league
        place = _usable_place(delivery.guild, league) if _in_need_of_a_thread(league, game_id) else None
        return place if place and (league.id, place.id) not in self._refused else None

    async def open(self, delivery: Delivery, game_id: int) -> None:
        league = delivery.league
        game, place = _in_need_of_a_thread(league, game_id), self.place_for(delivery, game_id)
        if not game:
            await self._take_in_a_stray(delivery, game_id)
        if not game or not place:
            return
        players = accounts(league, game.sides)
        if league.home.games_channel and await roll_call.shut_out(place.guild, place.id, players):
            await self._alert(league, Problem.THREAD_HIDDEN)
            return
        name = title(league, game)
        async with self._opening.setdefault((place.id, name), asyncio.Lock()):
            await self._open(delivery, game, place, name)

    async def for_teams(self, delivery: Delivery) -> int | None:
        """The league's one thread for requests to join a team. Without it they go to the channel."""
        league, reader = delivery.league, self._service.reader
        if known := (await outbox.posts(reader, league.id, LeagueCard())).get(outbox.TEAMS):
            return known.channel
        place = _usable_place(delivery.guild, league)
        if not place or (league.id, place.id) in self._refused:
            return None
        players = accounts(league, (entry.id for entry in league.active_entries()[:SAMPLE]))
        if league.home.games_channel and await roll_call.shut_out(place.guild, place.id, players):
            return None
        name = clip(unlinked(say("Teams · {league}", league=league.home.name)), 100)
        created = (await leagues.read_log(reader, league.id))[0].at
        try:
            thread = await self._stray(place, name, created) or await _create_named(place, name, say("Teams"))
        except discord.HTTPException as error:
            if posting.may_pass(error):
                raise
            self._refused[league.id, place.id] = True
            return None

        async def job(batch: Batch) -> None:
            outbox.mark_posted(
                batch.transaction, league.id, LeagueCard(), outbox.TEAMS, Post(thread.id, 0, "")
            )

        await self._service.writer.submit(job)
        return thread.id

    async def _open(self, delivery: Delivery, game: Played, place: Place, name: str) -> None:
        league = delivery.league
        plain = _lead(league, game) + say("game {number}", "a thread's name", number=game.id)
        try:
            stray = await self._stray(place, name, league.rounds[game.round].published)
            thread = stray or await _create_named(place, name, plain)
        except discord.HTTPException as error:
            if posting.may_pass(error):
                raise
            at_the_cap = error.code == posting.TOO_MANY_THREADS
            await self._alert(league, Problem.THREAD_CAP if at_the_cap else Problem.THREAD_REFUSED)
            self._refused[league.id, place.id] = True
            return
        await self._keep(delivery, game, thread)

    async def _take_in_a_stray(self, delivery: Delivery, game_id: int) -> None:
        """Its game has ended since, but it would stay empty and never be archived."""
        league = delivery.league
        game = league.games.get(game_id) or league.pods.get(game_id)
        is_out = game and game.round <= league.round and game_id not in league.threads
        if game and is_out and (place := _usable_place(delivery.guild, league)):
            name = title(league, game)
            async with self._opening.setdefault((place.id, name), asyncio.Lock()):
                if thread := await self._stray(place, name, league.rounds[game.round].published):
                    await self._keep(delivery, game, thread)

    async def _keep(self, delivery: Delivery, game: Played, thread: discord.Thread) -> None:
        def keep(change: Change) -> None:
            change.keep(Thread(game.id, thread.id))
            if not isinstance(delivery.notice, FriendlyCard):
                change.notify(GameThread(game.id))

        delivery.league, _ = await self._service.apply(delivery.league.id, None, keep)

    async def _stray(self, place: Place, name: str, since: int) -> discord.Thread | None:
        """One that was made, but whose answer a stop or a fault cut off."""
        strays = [
            thread
            for thread in place.threads
            if thread.name == name
            and thread.owner_id == place.guild.me.id
            and thread.created_at
            and thread.created_at.timestamp() >= since
        ]
        for other in await leagues.listings(self._service.reader, place.guild.id) if strays else ():
            taken = {thread.channel for thread in await outbox.threads(self._service.reader, other.id)}
            strays = [thread for thread in strays if thread.id not in taken]
        return next(iter(strays), None)

    async def _alert(self, league: League, problem: Problem) -> None:
        await self._service.apply(league.id, None, partial(Change.alert, problem=problem))


def _in_need_of_a_thread(league: League, game_id: int) -> Played | None:
    if not league.settings.threads or league.ended or game_id in league.threads:
        return None
    if pod := league.pods.get(game_id):
        return pod if pod.is_open and accounts(league, pod.sides) else None
    game = league.games.get(game_id) or league.friendlies.get(game_id)
    to_be_played = game_id in league.undecided or game_id not in league.games
    return game if game and to_be_played and accounts(league, game.sides) else None


def _usable_place(guild: discord.Guild, league: League) -> Place | None:
    place = guild.get_channel(league.home.threads_in)
    if not isinstance(place, Place):
        return None
    return None if permissions.lacking(guild, place.id, permissions.for_threads(guild, place.id)) else place


async def _create_named(place: Place, name: str, plain: str) -> discord.Thread:
    """The thread gets the plain name if Discord refuses the other."""
    try:
        return await create(place, name)
    except discord.HTTPException as error:
        if not posting.is_refused_content(error):
            raise
        return await create(place, plain)


async def archive(client: discord.Client, league: League, game_id: int) -> None:
    if game_id not in league.live_threads:
        await posting.set_archived(client, league.threads[game_id], True)


async def read(client: discord.Client, service: Service, league: League, games: Sequence[int]) -> League:
    """Note who has written in those games' threads. Authors and times need no privileged intent."""
    for start in range(0, len(games), READ_AT_ONCE):
        some = games[start : start + READ_AT_ONCE]
        talks = await _talks(client, league, some)
        league, _ = await service.apply(
            league.id, None, partial(doubts.note_threads, read=dict(zip(some, talks, strict=True)))
        )
    return league


async def _talks(client: discord.Client, league: League, games: Sequence[int]) -> list[Talk]:
    guild = client.get_guild(league.home.server)
    if guild is None or guild.unavailable:
        return [Talk(now(), unreadable=Unreadable.UNANSWERED)] * len(games)
    if permissions.lacking(guild, league.home.threads_in, permissions.TO_READ):
        return [Talk(now(), unreadable=Unreadable.FORBIDDEN)] * len(games)
    return await asyncio.gather(*(_talk(client, league, game) for game in games))


async def _talk(client: discord.Client, league: League, game_id: int) -> Talk:
    at = now()
    try:
        # Only threads that are not archived are in the cache.
        thread = client.get_channel(league.threads[game_id]) or await client.fetch_channel(
            league.threads[game_id]
        )
        if isinstance(thread, discord.Thread) and thread.locked:
            return Talk(at, unreadable=Unreadable.LOCKED)
        history = client.get_partial_messageable(thread.id).history(limit=MOST_MESSAGES + 1)
        messages = [message async for message in history]
    except posting.REQUEST_FAULTS as error:
        why = {403: Unreadable.FORBIDDEN, 404: Unreadable.GONE}.get(getattr(error, "status", 0))
        return Talk(at, unreadable=why or Unreadable.UNANSWERED)
    if not 0 < len(messages) <= MOST_MESSAGES:
        # Discord answers with nothing where history may not be read, and our own card should be there.
        return Talk(at, unreadable=Unreadable.TOO_LONG if messages else Unreadable.FORBIDDEN)
    times = defaultdict(list)
    for message in messages:
        if not message.is_system():
            times[message.author.id].append(int(message.created_at.timestamp()))
    writers = []
    for side in league.games[game_id].sides:
        if wrote := [moment for account in league.accounts_of(side) for moment in times[account]]:
            writers.append(Talker(side, len(wrote), max(wrote)))
    return Talk(at, tuple(writers))
