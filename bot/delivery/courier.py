"""Outbox to Discord: each lane of each league in order, by a task that ends when the lane is empty."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, repeat

import discord

from bot import changes
from bot.delivery import direct, pacing, posting, redrawing, refusals, roles, roll_call, threads
from bot.delivery.limits import Limited
from bot.delivery.pacing import Errand, Rank
from bot.delivery.posting import Blocked, Delivery, Refused
from bot.service import Service
from bot.turns import Asker, asker
from bot.worker import Worker
from bot.writer import Batch, LeagueGone
from core.language import ENGLISH, speak, spoken
from core.league import notices
from core.league.change import Change
from core.league.notices import Notice
from core.league.rules.deadlines import receipts
from storage import leagues, outbox
from storage.errors import StorageError

log = logging.getLogger(__name__)

Lane = tuple[int, str]
LIVE_PAUSE = 30  # seconds between edits of the live standings, which Discord rations
NEWS_PAUSE = 300  # in which more news can gather
SEASONS_END = 60  # that an invitation waits for the last season's posts
RETRY_SECONDS = (1, 30, 60, 120, 300)

_PAUSES = {notices.LiveStandings.lane: LIVE_PAUSE, notices.News.lane: NEWS_PAUSE}
_USUAL = {
    Notice.lane: Rank.FOR_PLAYERS,
    notices.ModeratorNotice.lane: Rank.FOR_MODERATORS,
    notices.Redraw.lane: Rank.LAST,
}


class Courier:
    def __init__(self, client: discord.Client, service: Service, painter: Worker) -> None:
        self._client = client
        self._service = service
        self._painter = painter
        self._threads = threads.Opener(service)
        self._roll_calls = roll_call.Ration()
        self._tasks: dict[Lane, asyncio.Task[None]] = {}
        self._urgency: dict[Lane, Urgency] = {}  # of those that have a task
        self._woken: set[Lane] = set()
        self._blocked: dict[Lane, tuple[int, Blocked]] = {}  # in which server, and why
        self._running = False
        service.writer.listeners.append(self._on_commit)

    async def start(self) -> None:
        """Deliver whatever is waiting, from before a restart too."""
        self._running = True
        # The host may have changed where pages are served. A card that is as it was costs no request.
        if public := [
            listing.id for listing in await leagues.listings(self._service.reader) if listing.home.public_page
        ]:
            with suppress(StorageError):
                await self._service.writer.submit(partial(_refresh, public, [notices.LeagueCard]))
        for lane in await outbox.lanes(self._service.reader):
            self._wake(lane)

    async def stop(self) -> None:
        self._running = False
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def retry_blocked(self, server: int) -> None:
        """A blocked lane never retries on a timer, as Discord bans those who repeat refused requests."""
        for lane, (where, _) in list(self._blocked.items()):
            if where == server:
                self._wake(lane)

    async def permissions_changed(self, server: int) -> None:
        """The change may free a blocked lane, end a warning on the panel, or let a card be pinned."""

        async def job(batch: Batch) -> None:
            running = [
                listing.id
                for listing in await leagues.listings(batch.transaction, server)
                if not listing.ended
            ]
            await _refresh(running, [notices.Panel, notices.LeagueCard], batch)

        self.retry_blocked(server)
        with suppress(StorageError):
            await self._service.writer.submit(job)

    async def call_the_roll(self, server: int, channel: int | None) -> None:
        """What players may do has changed in that channel, or for None in all of them."""

        async def job(batch: Batch) -> None:
            for listing in await leagues.listings(batch.transaction, server):
                if not listing.ended and channel in (None, listing.home.channel, listing.home.threads_in):
                    outbox.add(batch.transaction, listing.id, notices.RollCall())
                    batch.lanes.add((listing.id, notices.RollCall.lane))

        with suppress(StorageError):
            await self._service.writer.submit(job)

    def refusals(self, league: int) -> list[str]:
        """What holds a league's posts up and cannot be seen from its permissions."""
        return list(
            dict.fromkeys(str(blocked) for blocked in self._held_by(league) if isinstance(blocked, Refused))
        )

    def refusal(self, lane: Lane) -> str | None:
        _, problem = self._blocked.get(lane, (0, None))
        return str(problem) if isinstance(problem, Refused) else None

    def _held_by(self, league: int) -> list[Blocked]:
        return [problem for (league_id, _), (_, problem) in self._blocked.items() if league_id == league]

    def _on_commit(self, batch: Batch) -> None:
        for lane in batch.lanes:
            self._wake(lane)
        for league, step in batch.by_hand:
            for notice, rank in hurried(step).items():
                if urgency := self._urgency.get((league, notice.lane)):
                    urgency.hurry(notice, rank)
        if batch.deleted:  # an edit on its way would bring back a card that has been taken down
            for (league, _), task in self._tasks.items():
                if league in batch.deleted:
                    task.cancel()

    def _wake(self, lane: Lane) -> None:
        self._woken.add(lane)
        if self._running and lane not in self._tasks:
            self._urgency[lane] = Urgency(lane[1])
            self._tasks[lane] = asyncio.create_task(self._work(lane))

    async def _work(self, lane: Lane) -> None:
        league_id, name = lane
        pacing.errand.set(self._urgency[lane].errand)
        delays = chain(RETRY_SECONDS, repeat(RETRY_SECONDS[-1]))
        try:
            while lane in self._woken:
                self._woken.discard(lane)
                try:
                    await self._empty(lane)
                    self._blocked.pop(lane, None)
                    if name in _PAUSES:
                        await asyncio.sleep(_PAUSES[name])
                except Blocked as blocked:
                    await self._park(lane, blocked)
                except LeagueGone:
                    self._blocked.pop(lane, None)
                except Exception as error:
                    delay = error.retry_after if isinstance(error, Limited) else next(delays)
                    why = refusals.brief(error)
                    log.warning("League %d: its %s lane is delayed %d s by %s", league_id, name, delay, why)
                    await asyncio.sleep(delay)
                    self._woken.add(lane)
        finally:
            del self._tasks[lane], self._urgency[lane]

    async def _empty(self, lane: Lane) -> None:
        league_id, name = lane
        urgency = self._urgency[lane]
        urgency.begin_pass()
        if name == notices.News.lane:
            await self._service.writer.submit(lambda batch: outbox.gather(batch.transaction, league_id))
        for waiting in await outbox.waiting(self._service.reader, league_id, name):
            await self._deliver(league_id, waiting)
            urgency.delivered(waiting.notice)
        urgency.end_pass()

    async def _deliver(self, league_id: int, waiting: outbox.Waiting) -> None:
        notice = waiting.notice
        if isinstance(notice, notices.SeasonInvitation) and (
            ending := self._tasks.get((notice.after, Notice.lane))
        ):
            await asyncio.wait([ending], timeout=SEASONS_END)
        delivery = Delivery(self._client, self._service, await self._service.league(league_id), waiting)
        asker.set(Asker(delivery.league.home.server))
        speak(delivery.league.language)
        pacing.errand.get().server = delivery.league.home.server
        erased = delivery.league.erased
        arrived = await self._carry_out(delivery)

        def receipt(change: Change) -> None:
            if not arrived:
                receipts.undelivered(change, notice)
                return
            receipts.delivered(change, notice, delivery.is_new)
            if delivery.problem:
                change.alert(delivery.problem)

        async def mark(batch: Batch) -> None:
            if isinstance(notice, receipts.STARTING_A_CLOCK) or delivery.problem or not arrived:
                await changes.apply(batch, league_id, receipt)
            if arrived:
                await direct.queue_copies(batch, delivery)
            await redrawing.catch_up(batch, league_id, erased)
            if delivery.next_step:
                outbox.add(batch.transaction, league_id, delivery.next_step)
                batch.lanes.add((league_id, delivery.next_step.lane))
            outbox.mark_delivered(batch.transaction, league_id, waiting)

        await self._service.writer.submit(mark)

    async def _carry_out(self, delivery: Delivery) -> bool:
        """False if trying again would fail again, and hold up every notice behind this one."""
        notice = delivery.notice
        try:
            if isinstance(
                notice, notices.FriendlyCard | notices.GameNotice | notices.PodNotice
            ) and _opens_its_thread(delivery):
                with suppress(Limited):  # they want to play now, so they are told in the channel
                    await self._threads.open(delivery, notice.game)
            if _is_about_joining_a_team(notice):
                with suppress(Limited):
                    delivery.side_thread = await self._threads.for_teams(delivery)
            if isinstance(notice, notices.GameThread) and self._threads.place_for(delivery, notice.game):
                delivery.next_step = notices.ThreadOpening(notice.game)
            elif isinstance(notice, notices.ThreadOpening):
                await self._threads.open(delivery, notice.game)
            elif isinstance(notice, notices.PlayerRole):
                await roles.keep_role(self._client, self._service, delivery, notice.entry)
            elif isinstance(notice, notices.RollCall):
                await self._roll_calls.wait(delivery.guild, delivery.league)
                league = await self._service.league(delivery.league.id)
                await roll_call.take(delivery.guild, self._service, league, None)
            elif isinstance(notice, notices.Redraw):
                await redrawing.redraw(
                    self._client,
                    self._service,
                    self._painter,
                    delivery.guild,
                    delivery.league.id,
                    notice.person,
                )
            elif isinstance(notice, notices.Renaming):
                await redrawing.rename(
                    self._client,
                    self._service,
                    self._painter,
                    delivery.guild,
                    delivery.league.id,
                    notice.games,
                )
            elif isinstance(notice, notices.Direct):
                await direct.send(self._client, self._service, delivery.league.id, delivery.waiting)
            elif isinstance(notice, notices.ThreadArchive):
                await threads.archive(self._client, delivery.league, notice.game)
            else:
                await delivery.post(self._painter)
        except Exception as error:
            if isinstance(error, Blocked | LeagueGone) or posting.may_pass(error):
                raise
            if isinstance(error, discord.HTTPException):
                log.warning(
                    "League %d: %r is given up: %s", delivery.league.id, notice, refusals.brief(error)
                )
            else:
                log.exception("League %d: %r cannot be delivered", delivery.league.id, notice)
            return False
        return True

    async def _park(self, lane: Lane, problem: Blocked) -> None:
        league_id, name = lane
        league = await self._service.league(league_id)
        is_news = str(problem) not in map(str, self._held_by(league.id))
        self._blocked[lane] = league.home.server, problem
        if is_news:
            why = problem if spoken() == ENGLISH else "/league check says why."
            log.warning("League %d: its %s lane is held. %s", league.id, name, why)
            if name != notices.PlayerRole.lane:
                await posting.alert(self._client, league, str(problem))


def _opens_its_thread(delivery: Delivery) -> bool:
    """A game that no round has announced gets its thread with its first message."""
    notice, league = delivery.notice, delivery.league
    if isinstance(notice, notices.PodNotice):
        return notice.game in league.pods and bool(league.pods[notice.game].made)
    game = league.games.get(notice.game) if isinstance(notice, notices.GameNotice) else None
    if game is None:
        return isinstance(notice, notices.FriendlyCard)
    return league.is_in_no_round(game) and not isinstance(notice, notices.GameThread)


def _is_about_joining_a_team(notice: Notice) -> bool:
    """One player's business, which the league's channel need not hear."""
    is_for_one = isinstance(notice, notices.TeamNews) and len(notice.entries) == 1
    return is_for_one or isinstance(notice, notices.JoinRequest)


async def _refresh(league_ids: list[int], kinds: list[type[notices.Notice]], batch: Batch) -> None:
    for league in league_ids:
        for kind in kinds:
            outbox.add_again(batch.transaction, league, kind, None)
            batch.lanes.add((league, kind.lane))


def hurried(step: Sequence[Notice]) -> dict[Notice, Rank]:
    """The notices of one person's step that somebody is waiting for."""
    if pairings := [notice for notice in step if isinstance(notice, notices.Pairings)]:
        return dict.fromkeys(pairings, Rank.PUBLISHED_BY_HAND)
    return {notice: Rank.AWAITED for notice in step if not isinstance(notice, notices.Redraw)}


class Urgency:
    """A lane is delivered in passes and keeps its order, so it is as urgent as its most urgent notice."""

    def __init__(self, lane: str) -> None:
        self._usual = _USUAL.get(lane, Rank.BACKGROUND)
        self._this_pass: dict[Notice, Rank] = {}
        self._next_pass: dict[Notice, Rank] = {}
        self.errand = Errand(None, self._usual)

    def hurry(self, notice: Notice, rank: Rank) -> None:
        self._next_pass[notice] = rank
        self.errand.rerank(min(rank, self.errand.rank))

    def begin_pass(self) -> None:
        self._this_pass, self._next_pass = self._this_pass | self._next_pass, {}

    def delivered(self, notice: Notice) -> None:
        if self._this_pass.pop(notice, None):
            self._settle()

    def end_pass(self) -> None:
        """What is left was delivered early, by the pass before."""
        self._this_pass.clear()
        self._settle()

    def _settle(self) -> None:
        self.errand.rerank(min((self._usual, *self._this_pass.values(), *self._next_pass.values())))
