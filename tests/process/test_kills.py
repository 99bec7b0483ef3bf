"""SIGKILL in the middle of play. KILLS says how many times, and KILL_SEED at which moments."""

import asyncio
import os
import time
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.demo.lichess import StandIn
from core.league.model import Basis
from core.league.settings.sites import Site
from storage import links
from storage.database import read_only
from tests.process.payloads import MODERATOR, SERVER
from tests.process.seasons import PLAYERS, Seasons
from tests.support.invariants import check

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("KILLS", 3))
SEED = int(os.environ.get("KILL_SEED", 1))
REQUESTS_A_LIFE = 120  # at most; a round takes about 70


async def check_the_file(seasons):
    stored = await seasons.leagues()
    async with read_only(seasons.host.database) as reader:
        await reader.check_integrity()
        linked = await links.of(reader, Site.LICHESS, SERVER, list(PLAYERS))
    assert all(promise(stored[number - 1]) for number, promise in seasons.promises)
    for league in stored:
        check_whole(league)
        if league.settings.site:  # a link and every league's copy of it are one write
            copies = {it.account: it.site_name for it in league.people.values() if it.site_name}
            assert copies == {it: linked[it].name for it in linked.keys() & league.accounts.keys()}
    for number, league in enumerate(stored, 1):  # and so are a season's end and the start of the next
        assert number % 2 == 0 or league.ended == (number < len(stored))


def rulings(league):
    return [it.decision for it in league.games.values() if it.decision and it.decision.basis is Basis.RULING]


def check_whole(league):
    """Events are in one table and people and reasons in others, so half a change would not add up."""
    check(league)
    invited = league.invitations.ratings if league.invitations else ()
    others = [it.account for it in league.people.values() if it.number not in {*league.entry_ids, *invited}]
    assert others == [MODERATOR] and league.entry_ids.keys() <= league.people.keys()
    assert {it.number for it in league.people.values() if it.name.startswith("Former")} == league.erased
    cited = [it.note for it in rulings(league)]
    for game in league.games.values():
        cited += [it.evidence for it in game.reports] + [it.note for it in game.look.sightings]
    assert sorted(cited) == sorted(league.notes)
    for number in range(1, min(league.round, league.table_rounds) + 1):
        assert len(league.games_in(number)) == len(PLAYERS) // 2


def check_announced(league, discord):
    headings = Counter(
        it["content"].partition("\n")[0]
        for it in discord.showing(f"'rk:match:{league.id}'")
        if it["content"].startswith("## ")
    )
    assert list(headings.values()) == [1] * league.round
    for ruling in rulings(league):
        found = discord.showing(league.notes[ruling.note].text)
        assert len([it for it in found if not it["embeds"]]) == 1  # the match card repeats it
    for game in league.games.values():
        # A card asks for confirmation for as long as the game is open, and no longer.
        asking = discord.showing(f"rk:confirm:{league.id}:{game.id}:")
        assert len(asking) == bool(game.reports and not game.decision)


@pytest.fixture
async def lichess(host):
    async with StandIn(time.time).serving() as lichess:
        host.configure(lichess_url=lichess.url)
        yield lichess


async def test_nothing_acknowledged_is_lost_and_everything_is_announced_once(host, lichess):
    seasons, moments, discord = Seasons(host, lichess, SEED), Random(SEED), host.discord
    interrupted = Counter()
    for _ in range(KILLS):
        bot = await host.start()
        await check_the_file(seasons)
        fatal = discord.requests + moments.randint(1, REQUESTS_A_LIFE)
        delay = moments.choice([0, moments.uniform(0, 0.02)])  # 0 is before the bot hears the answer

        def kill(bot=bot):
            interrupted.update(+seasons.in_flight)
            bot.kill()

        def count_down(fatal=fatal, delay=delay, kill=kill):
            if discord.requests == fatal:
                asyncio.get_running_loop().call_later(delay, kill) if delay else kill()

        discord.after_request = count_down
        playing = asyncio.create_task(seasons.play())
        await asyncio.wait([playing, asyncio.create_task(bot.wait())], return_when=asyncio.FIRST_COMPLETED)
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing
        assert bot.returncode == -9

    await host.start()
    await host.until_delivered()
    await check_the_file(seasons)
    leagues = await seasons.leagues()
    for league in leagues:
        check_announced(league, discord)
    assert seasons.promises and "ERROR" not in host.log
    empty = {it["id"] for it in discord.threads} - {it["channel_id"] for it in discord.messages.values()}
    print(
        f"{KILLS} kills, {len(leagues)} leagues, {len(seasons.promises)} changes acknowledged, "
        f"{len(discord.messages)} messages, {discord.repeats} repeats dropped by nonce, "
        f"{len(empty)} of {len(discord.threads)} threads empty. "
        f"Commands cut short: {dict(interrupted)}"
    )
