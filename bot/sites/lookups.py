"""Looking games up, away from the writer, and handing it the answers."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from bot import changes
from bot.service import Service, now
from bot.sites import linking
from bot.sites.client import Resting, SiteFault
from bot.sites.source import Source
from bot.writer import Batch
from core.league.model import Game
from core.league.records import Standing
from core.league.rules.sites import lookups, matching, results
from core.league.rules.sites.results import Answer
from core.league.settings import DAY
from core.league.settings.sites import Site
from core.league.state import League
from storage import leagues, links

log = logging.getLogger(__name__)

GAMES_A_TURN = 10
SECONDS_A_TURN = 10  # after which no further request is begun
FOR_A_PERSON = 5  # seconds that somebody waits, before their command goes on without the site
MOST_PASTED = 2


class Lookups:
    def __init__(self, service: Service, sources: Mapping[Site, Source]) -> None:
        self._service = service
        self.sources = sources
        self._vetted: TTLCache[int, bool] = TTLCache(10_000, DAY, now)  # leagues

    async def close(self) -> None:
        for source in self.sources.values():
            await source.client.close()

    async def take_turn(self, league: League, games: Sequence[int]) -> int:
        """Look up as many of these games as fit a turn. Returns when the league may have its next turn."""
        site, began = league.settings.site, now()
        assert site
        source = self.sources[site]
        answers = []
        site_failed = False
        wait = None
        if league.id not in self._vetted:
            league = await self._vet_accounts(league, site)
        for game in filter(None, map(league.games.get, games[:GAMES_A_TURN])):
            try:
                answers.append(await self._ask(source, league, game))
            except SiteFault as fault:
                if isinstance(fault, Resting):
                    if wait := source.client.worth_waiting_until:
                        break
                elif not site_failed:  # an account that has closed since looks just like this
                    league = await self._vet_accounts(league, site)
                answers.append(Answer(game.id, matching.site_names(league, game), None))
                if not (site_failed or _has_a_closed_account(league, game)):
                    log.warning("League %d: %s answered with %s", league.id, site, fault)
                    site_failed = True
            if now() > began + SECONDS_A_TURN:
                break
        await self._hand_in(league.id, answers, began, site_failed)
        return wait or now()

    async def look_now(self, league: League, game: Game, text: str = "") -> bool:
        """For somebody who is waiting, with any links in what they typed. False if the site did not say."""
        if not (league.settings.site and lookups.can_be_looked_up(league, game)):
            return False
        source, began = self.sources[league.settings.site], now()
        try:
            async with asyncio.timeout(FOR_A_PERSON):
                answer = await self._ask(source, league, game, source.games_in(text)[:MOST_PASTED])
        except (SiteFault, TimeoutError):
            return False
        await self._hand_in(league.id, [answer], began)
        return answer.found is not None

    async def look_for(self, account: int) -> list[League]:
        """Look up all their open games, before their link changes or goes. Returns their leagues."""
        known = await leagues.known_to(self._service.reader, account)
        for league in [await self._service.league(league_id) for league_id in known]:
            if entry := league.entry_of(account):
                for game in league.open_games_of(entry.id):
                    await self.look_now(league, game)
        return [await self._service.league(league_id) for league_id in known]

    async def _ask(self, source: Source, league: League, game: Game, pasted: Sequence[str] = ()) -> Answer:
        """The search comes even with a link, so that nobody can pick the better of two games."""
        accounts = matching.site_names(league, game)
        if not accounts or _has_a_closed_account(league, game):
            return Answer(game.id, accounts, None)
        found = await source.games_between(league.id, *accounts, matching.round_began(league, game))
        known = {seen.link.rpartition("/")[2]: seen for seen in found}
        linked = [known.get(game_id) or await source.game(league.id, game_id) for game_id in pasted]
        return Answer(game.id, accounts, found, linked)

    async def _vet_accounts(self, league: League, site: Site) -> League:
        """See whether the site has closed or flagged any."""
        people = (league.player(entry.id) for entry in league.entries.values() if not entry.left)
        stored = {person.site_name.lower(): person.site_standing for person in people if person.site_name}
        self._vetted[league.id] = True
        with suppress(SiteFault):  # the looks that follow meet it too, and tell of it
            found = await self.sources[site].standings(league.id, list(stored))
            if news := {
                name: standing
                for name, standing in found.items()
                if stored.get(name, standing) is not standing
            }:
                await linking.note_standings(self._service, site, news)
        return await self._service.league(league.id)

    async def _hand_in(
        self, league_id: int, answers: Sequence[Answer], at: int, site_failed: bool = False
    ) -> None:
        async def job(batch: Batch) -> None:
            elsewhere = await _taken_elsewhere(batch, await batch.league(league_id), answers)
            rules = [partial(results.take_in, answer=answer, elsewhere=elsewhere) for answer in answers]
            note = partial(results.note_looks, answers=answers, at=at, site_failed=site_failed)
            for rule in (*rules, note):
                await changes.apply(batch, league_id, rule)

        await self._service.writer.submit(job)


def _has_a_closed_account(league: League, game: Game) -> bool:
    """A closed account's games cannot be searched."""
    return any(league.player(side).site_standing is Standing.CLOSED for side in game.sides)


async def _taken_elsewhere(batch: Batch, league: League, answers: Sequence[Answer]) -> set[str]:
    """Two players can meet in a league and a cup in the same week. In the writer, only one gets the game."""
    taken = set()
    for answer in answers:
        if answer.game not in league.games:
            continue
        account = league.player(league.games[answer.game].first).account or 0
        both = set(answer.accounts or ())
        theirs = [seen for seen in answer.found or () if {seen.white, seen.black} == both]
        for link in (seen.link for seen in (*theirs, *answer.pasted)):
            for other in await links.leagues_that_saw(batch.transaction, account, link):
                if other != league.id and matching.is_taken(await batch.league(other), link):
                    taken.add(link)
    return taken
