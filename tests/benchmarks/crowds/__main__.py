"""Crowds, through the real process and Discord's 50 requests a second. Linux only.

python -m tests.benchmarks.crowds [SCENARIO ...] [--peer CHECKOUT] [--runs N] [--latency SECONDS]
"""

import argparse
import asyncio
import time
from collections import defaultdict
from math import ceil
from pathlib import Path

from discord import MessageFlags

from core import limits
from tests.benchmarks.crowds.stage import server, staged
from tests.benchmarks.seasons import ACCOUNTS
from tests.benchmarks.timing import machine
from tests.process.payloads import MODERATOR, OTHER_MODERATOR
from tests.process.stand_in import EDITING, OPENING, POSTING, Limit

LEAGUES, PLAYERS = 300, 16
CROWD, REPORTS = 2000, 8
# Discord publishes none. These are guesses.
ROUTE_LIMITS = {POSTING: Limit(5, 5), EDITING: Limit(5, 5), OPENING: Limit(50, 300)}
REPEATS = 8
PATIENCE = 300  # seconds


async def publishing(checkout, latency):
    """300 leagues of 16 publish in one second, with threads."""
    async with staged(checkout, PLAYERS, 0, LEAGUES) as stage:
        discord = stage.discord
        for league in range(1, LEAGUES + 1):
            await stage.timed(MODERATOR, "round pair", "Draft", server=server(league))
        await asyncio.sleep(1)  # until setting up no longer counts against the limit
        stage.begin(latency, ROUTE_LIMITS)

        async def publish(league):
            await asyncio.sleep((league - 1) / LEAGUES)
            return await stage.timed(MODERATOR, "round publish", "published", server=server(league))

        answers = await asyncio.gather(*map(publish, range(1, LEAGUES + 1)))
        await stage.drained(PATIENCE)
        requests = discord.accepted
        told = _announcements(discord)
        others = [it for it in requests if it not in told]
        for_games = [it for it in others if it.method != "PATCH"]
        last = told[-1].at - stage.began
        return {
            "answers of 429": discord.over_the_limit,
            "leagues not told": LEAGUES - len({it.path for it in told}),
            "last announcement, s": last,
            "  over what the limit allows": last / (LEAGUES / discord.limit),
            "other requests before it": sum(it.at < told[-1].at for it in others),
            "games without a thread": LEAGUES * PLAYERS // 2 - len(discord.threads),
            "requests for each thread": len(for_games) / len(discord.threads),
            "second pings": sum(map(_notifies, for_games)),
            "last request, s": requests[-1].at - stage.began,
            "slowest answer to a moderator, s": max(answers),
            "processor, s": stage.processor_time,
            "stall, ms": stage.stall * 1000,
        }


async def scheduled(checkout, latency):
    """2,000 leagues of 16 publish by the clock at one moment, while another server reports."""
    starts = ceil((time.time() + 30 + CROWD * 0.08) / 60) * 60  # by when their sign-up cards are posted
    async with staged(checkout, PLAYERS, 0, CROWD, state=starts) as stage:
        discord, accounts = stage.discord, range(101, 101 + 2 * REPORTS)
        await stage.mod("league create", server=server(0), name="Unrelated")
        for account in accounts:
            await stage.do(account, "register", server=server(0))
        await stage.mod("round pair", server=server(0))
        await stage.mod("round publish", server=server(0))
        assert await stage.drained(PATIENCE) and time.time() < starts - 1, "Setting up took too long."
        await asyncio.sleep(starts - time.time())
        stage.begin(latency, ROUTE_LIMITS)
        allowed, cards = CROWD / discord.limit, []
        for account in accounts[:REPORTS]:
            await asyncio.sleep(allowed / (REPORTS + 1))
            cards.append(asyncio.create_task(_report(stage, server(0), account, account + REPORTS)))
        answers, waits = zip(*await asyncio.gather(*cards), strict=True)
        while len(told := _announcements(discord)) < CROWD and time.monotonic() < stage.began + PATIENCE:
            await asyncio.sleep(0.5)
        last = told[-1].at - stage.began
        return {
            "slowest answer to /report, s": max(answers),
            "slowest report card, s": max(waits),
            "answers of 429": discord.over_the_limit,
            "leagues not told": CROWD - len({it.path for it in told}),
            "last announcement, s": last,
            "  over what the limit allows": last / allowed,
            "other requests before it": sum(it.at < told[-1].at for it in discord.accepted) - len(told) + 1,
            "processor, s": stage.processor_time,
            "stall, ms": stage.stall * 1000,
        }


def _announcements(discord):
    return [it for it in discord.accepted if (it.body.get("content") or "").startswith("## Round 1")]


def _notifies(request):
    silent = request.body.get("flags", 0) & MessageFlags.suppress_notifications.flag
    return bool(request.body.get("allowed_mentions", {}).get("users")) and not silent


async def standings(checkout, latency):
    """200 ask for the standings at once, of 1,000 players in round 9."""
    async with staged(checkout, 1000, 9) as stage:
        await stage.timed(
            MODERATOR, "pairings", "Round 9", server=server(1)
        )  # loads the league, but no table
        stage.begin(latency)
        waits = await asyncio.gather(
            *(
                stage.timed(ACCOUNTS + it, "standings", "during round 9", server=server(1))
                for it in range(200)
            )
        )
        return {
            "processor, s": stage.processor_time,
            "stall, ms": stage.stall * 1000,
            "slowest answer, s": max(waits),
        }


def largest_trf():
    """5.6 MB: the most players and rounds, in which the top half always beats the bottom half."""
    half, lines = limits.PLAYERS // 2, []
    for player in range(limits.PLAYERS):
        top = player < half
        games = (
            f"  {half + (player + it) % half + 1:4} w 1" if top else f"  {(player - it) % half + 1:4} b 0"
            for it in range(limits.ROUNDS)
        )
        who = f"001 {player + 1:4}      Player {player + 1}"
        lines.append(f"{who:80}{limits.ROUNDS * top:4}     {''.join(games)}\n")
    return "".join(lines).encode()


async def uploads(checkout, latency):
    """One member sends eight different files of 5.6 MB to /calc grid, while another server reports."""
    trf = largest_trf()
    async with staged(checkout, 1000, 1) as stage:
        await stage.timed(MODERATOR, "pairings", "Round 1", server=server(1))
        files = [stage.discord.upload(b"012 Event %d\n%b" % (it, trf)) for it in range(REPEATS)]
        stage.begin(latency)
        flood = asyncio.gather(
            *(stage.timed(1, "calc grid", "4096 players", server=server(0), file=it) for it in files)
        )
        reports = []
        while not flood.done():
            account = ACCOUNTS + len(reports)
            reports.append(asyncio.create_task(_report(stage, server(1), account, account + 500)))
            await asyncio.sleep(0.5)
        answers, cards = zip(*await asyncio.gather(*reports), strict=True)
        return {
            "slowest answer to /report, s": max(answers),
            "slowest report card, s": max(cards),
            "stall, ms": stage.stall * 1000,
            "last calculation, s": max(await flood),
        }


async def _report(stage, where, account, opponent):
    """Seconds until the private answer, and until the opponent has been asked.

    In round 1 the top half meets the bottom half.
    """
    asked = time.monotonic()
    answered = await stage.timed(account, "report", "", server=where, result="win")

    def asking():
        posts = (it for it in stage.discord.accepted if it.method == "POST" and it.at > asked)
        return (it.at for it in posts if f"<@{opponent}>" in (it.body.get("content") or ""))

    while not any(asking()):
        assert time.monotonic() < asked + PATIENCE
        await asyncio.sleep(0.25)
    return answered, next(asking()) - asked


async def pairings(checkout, latency):
    """Eight /round pair for 150 players by the Dutch system, while another server pairs its four."""
    async with staged(checkout, 150, 2, state="finished") as stage:
        await stage.timed(
            MODERATOR, "league set", "is now", server=server(1), setting="pairing", value="dutch"
        )
        await stage.mod("league create", server=server(0), name="Small")
        for account in range(101, 105):
            await stage.do(account, "register", server=server(0))
        stage.begin(latency)
        flood = asyncio.gather(
            *(stage.discord.run(MODERATOR, "round pair", server=server(1)) for _ in range(REPEATS))
        )
        await asyncio.sleep(0.5)
        other = await stage.timed(OTHER_MODERATOR, "round pair", "Draft", server=server(0))
        drafts = sum("Draft" in answer for answer in await flood)
        return {
            "the other server's draft, s": other,
            "of the eight, got a draft": drafts,
            "last answer, s": time.monotonic() - stage.began,
            "stall, ms": stage.stall * 1000,
        }


SCENARIOS = {it.__name__: it for it in (publishing, scheduled, standings, uploads, pairings)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"some of {', '.join(SCENARIOS)}; all if left out")
    parser.add_argument("--peer", type=Path, help="another checkout, to time by turns with this one")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--latency", type=float, default=0.1, help="of a request to Discord, in seconds")
    options = parser.parse_args()
    checkouts = {"this": Path(__file__).parents[3]} | (
        {"peer": options.peer.resolve()} if options.peer else {}
    )
    print(machine())
    for scenario in map(SCENARIOS.__getitem__, options.scenarios or SCENARIOS):
        figures = defaultdict(lambda: defaultdict(list))
        for _ in range(options.runs):
            for side, checkout in checkouts.items():
                for name, value in asyncio.run(scenario(checkout, options.latency)).items():
                    figures[name][side].append(value)
        print(f"\n{scenario.__doc__}\n{'':38}{''.join(f'{side:>20}' for side in checkouts)}")
        for name, sides in figures.items():
            print(f"  {name:36}{''.join(f'{_spread(it):>20}' for it in sides.values())}", flush=True)


def _spread(values):
    return " to ".join(dict.fromkeys(f"{round(it, 2):g}" for it in (min(values), max(values))))


if __name__ == "__main__":
    main()
