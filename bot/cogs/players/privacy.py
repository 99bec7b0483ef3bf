"""/privacy and /league delete: what is kept, getting rid of it, and what that leaves to the moderators."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord.ext import commands

from bot import changes, erasure
from bot.config import Config
from bot.delivery import permissions
from bot.delivery.posting import REQUEST_FAULTS
from bot.interactions import throttle
from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render import payloads
from bot.render.message import Button, Field, Form, Message, Style, action, card, question
from bot.render.notices import shows
from bot.render.paging import fitted
from bot.render.text import escape
from bot.views.people import name, to_moderators
from bot.writer import Batch
from core import limits
from core.language import say
from core.league import notices
from core.league.change import Change
from core.league.rules.privacy import FINGERPRINT_DAYS
from core.league.rules.registration import entries
from core.league.rules.seasons.series import bans
from core.league.settings.sites import Site
from core.league.state import League
from core.league.traces import Traces, traces_of
from core.numbers import say_n
from core.times.usual import spell_usual
from core.typed import listed
from storage import accounts, leagues, links, outbox
from storage.outbox import Post

_LIVE = [kind() for kind in notices.STORED if kind.follows_league]


class Privacy(commands.Cog):
    @command(Access.ANYONE, Scope.NONE)
    async def privacy(self, ctx: Context) -> Message:
        """See what is stored about you, and erase it"""
        service, account = ctx.service, ctx.member.account
        known = []
        for league_id in await leagues.known_to(service.reader, account):
            league, log = await service.league(league_id), await leagues.read_log(service.reader, league_id)
            if person := league.accounts.get(account):
                known.append((league, await asyncio.to_thread(traces_of, league, log, person)))
        zone = await accounts.zone(service.reader, account)
        linked = await links.names_of(service.reader, account)
        choices = []
        usual, given_in = await accounts.usual_times(service.reader, account)
        if usual:
            choices.append(
                say(
                    "When you are usually free: {times}, in {zone}.",
                    times=spell_usual(usual),
                    zone=escape(given_in),
                )
            )
        if await accounts.wants_direct_messages(service.reader, account):
            choices.append(say("That you want direct messages, and which I have sent."))
        return stored(account, known, zone, linked, ctx.bot.config, choices)


class Deletion(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def delete(self, ctx: Context) -> Message:
        """Delete the league and all its results, for good"""
        return ask_to_delete(ctx.league)


@button("ask_erase", Access.ANYONE, in_place=True)
async def ask_erase(ctx: Context) -> Message:
    return ask_to_erase(ctx.bot.config)


@button("erase", Access.ANYONE, in_place=True)
async def erase(ctx: Context) -> Message:
    account = ctx.member.account
    ctx.spend(throttle.ERASURE)  # joining and erasing in turn would fill a league with dead entries
    await ctx.bot.lookups.look_for(account)
    await erasure.erase(ctx.service, account)
    if await erasure.take_back_roles(ctx.bot, ctx.service, account):
        return Message(
            say("Your data is erased. I could not take back your player role: ask a moderator to.")
        )
    return Message(say("Your data is erased. Your name will go from my old messages shortly."))


@button("delete", Access.MODERATOR, in_place=True)
async def delete(ctx: Context) -> Message:
    failed = await delete_league(ctx)
    name = escape(ctx.league.home.name)
    ctx.leave()
    if failed:
        where = listed(f"<#{channel}>" for channel in sorted(failed))
        left = say(
            "I could not take down its pinned card, panel or live standings. "
            "Please delete what is left by hand, in {channels}.",
            channels=where,
        )
        return Message(say("**{league}** is deleted.", league=name) + f"\n⚠️ {left}")
    return Message(
        say("**{league}** is deleted, and its card says so. Its announcements stay in Discord.", league=name)
    )


async def delete_league(ctx: Context) -> set[int]:
    """Returns the channels in which a card could not be taken down."""

    async def job(batch: Batch) -> list[tuple[notices.Notice, Post]]:
        # Where they are is deleted with the league, so they cannot go through its outbox.
        live = [
            (notice, post)
            for notice in _LIVE
            for part, post in (await outbox.posts(batch.transaction, ctx.league.id, notice)).items()
            if part >= 0 and post.message
        ]
        await batch.delete(ctx.league.id)
        await changes.draw_relegation_lines(batch, ctx.league.home)
        return live

    failed = set()
    for notice, post in await ctx.service.writer.submit(job):
        try:
            with suppress(discord.NotFound):
                await _take_down(ctx, notice, post)
        except REQUEST_FAULTS:
            failed.add(post.channel)
    return failed


async def _take_down(ctx: Context, notice: notices.Notice, post: Post) -> None:
    """The league's own card stays, to tell its players what became of it."""
    posted = ctx.bot.get_partial_messageable(post.channel).get_partial_message(post.message)
    if not isinstance(notice, notices.LeagueCard):
        await posted.delete()
        return
    gone = Message(say("**{league}** was deleted by a moderator.", league=escape(ctx.league.home.name)))
    edited = await posted.edit(**payloads.for_editing(gone))
    if edited.pinned and not permissions.lacking(ctx.guild, post.channel, permissions.TO_PIN):
        await posted.unpin()


def stored(
    account: int,
    leagues: Sequence[tuple[League, Traces]],
    zone: str | None,
    linked: Sequence[tuple[Site, str]],
    config: Config,
    choices: Sequence[str] = (),
) -> Message:
    policy = [Button(say("Privacy policy"), config.privacy_url)] if config.privacy_url else []
    if not (leagues or zone or linked or choices):
        return Message(
            say("Nothing is stored about you, beyond any fingerprint that an erasure left."), rows=[policy]
        )
    embed = card(
        say("What is stored about you"),
        say("Your Discord ID, `{id}`.", id=account)
        + (" " + say("Your time zone, {zone}.", zone=escape(zone)) if zone else ""),
        *choices,
        *(
            say(
                "Your {site} account, {name}, and whether it is in good standing there.",
                site=site,
                name=escape(name),
            )
            for site, name in linked[:5]
        ),
        fitted([_in_league(league, account, traces) for league, traces in leagues], 3000),
        footer=say_n(
            "Of a game's thread the bot notes who wrote and when, never what. "
            "A server's leagues are deleted {count} day after the bot leaves it.",
            "Of a game's thread the bot notes who wrote and when, never what. "
            "A server's leagues are deleted {count} days after the bot leaves it.",
            config.forget_after_days,
        ),
    )
    return Message(
        embed=embed, rows=[[Button(say("Erase my data"), action("ask_erase", 0), Style.danger), *policy]]
    )


def _in_league(league: League, account: int, traces: Traces) -> str:
    person, entry = league.people[league.accounts[account]], league.entry_of(account)
    names = ", ".join(dict.fromkeys(filter(None, (person.name, person.handle, person.game_name))))
    facts = [say("known as {names}", names=escape(names)), say("what you did through the bot, and when")]
    if entry:
        if entry.rating:
            facts.append(say("rating {rating}", rating=entry.rating))
        facts.append(say("your results and deck list") if person.decklist else say("your results"))
        if person.answers:
            facts.append(say("your answers to its questions"))
        if league.home.series:
            facts.append(
                say("from these, a rating and a career in {series}", series=escape(league.home.series))
            )
    if bans(league.home, account):
        facts.append(say("a ban from its series"))
    if notes := traces.notes:
        facts.append(
            say_n(
                "{count} reason or link by or about you",
                "{count} reasons or links by or about you",
                len(notes),
            )
        )
    return f"- **{escape(league.home.name)}**: {'; '.join(facts)}."


def ask_to_erase(config: Config) -> Message:
    staying = [
        say("Your results, rating and actions, under a neutral name: others' ranks need them."),
        say(
            "One-way fingerprints of your ID. They hold your division, rating and any disqualification until "
            "the season ends (kept {days} days more) or, if banned, until the ban is lifted. "
            "One is kept a year, so that no backup or import brings you back.",
            days=FINGERPRINT_DAYS,
        ),
        say("Members' own messages, opponents' evidence and exported files."),
        say("A team name that you chose. Moderators are asked to check it."),
    ]
    if config.backups_kept:
        staying.append(
            say_n(
                "Copies in the automatic backups, for {count} day.",
                "Copies in the automatic backups, for {count} days.",
                config.backups_kept,
            )
        )
    embed = card(
        say("Erase your data, in every server?"),
        say(
            "You are dropped from any running league, and forfeit all your unplayed games. "
            "Your ID, names, time zone, usual times, linked accounts, career, what you typed and the "
            "reasons given about you go for good, from my messages too."
        ),
        "\n" + say("**What stays**"),
        *(f"- {line}" for line in staying),
    )
    return question(embed, say("Erase for good"), action("erase", 0), Style.danger)


def ask_to_delete(league: League) -> Message:
    embed = card(
        say("Delete {league}?", league=escape(league.home.name)),
        say(
            "These go for good, with its log: {entries}, {games}. This cannot be undone.",
            entries=say_n("{count} entry", "{count} entries", len(league.entries)),
            games=say_n("{count} game", "{count} games", len(league.games)),
        ),
        say("`/league export` keeps a copy, and `/league end` keeps it readable."),
        say("It is still running. End it first to tell the players and take back their role.")
        if not league.ended
        else "",
    )
    return question(embed, say("Delete for good"), action("delete", league.id), Style.danger)


@shows(notices.TeamNameToCheck)
def team_name(league: League, notice: notices.TeamNameToCheck, _now: int) -> Message:
    text = say(
        "Please look at the team name **{team}** in {league}. "
        "Somebody has erased their data, and this name stays.",
        team=name(league, notice.team),
        league=escape(league.home.name),
    )
    if league.home.series:
        text += " " + say("If it gives them away, rename the team, in its later seasons too.")
    else:
        text += " " + say("If it gives them away, rename the team.")
    rename = Button(say("Rename the team"), action("ask_team_name", league.id, notice.team), Style.primary)
    return to_moderators(league, text, Message(rows=[[rename]]))


@button("ask_team_name", Access.MODERATOR, opens_form=True)
async def ask_team_name(ctx: Context, team: int) -> Form:
    field = Field("new_name", say("New name"), length=limits.NAME_LENGTH)
    return Form(say("Rename the team"), action("team_name", ctx.league.id, team), [field])


@button("team_name", Access.MODERATOR, opened_by="ask_team_name")
async def rename_team(ctx: Context, team: int, new_name: str) -> Message:
    await ctx.apply(entries.edit, team, entries.Details(new_name))
    return Message(
        say("The team is now **{team}**. My old messages will follow.", team=name(ctx.league, team))
    )


@shows(notices.RedrawRefused)
def redraw_refused(league: League, notice: notices.RedrawRefused, _now: int) -> Message:
    threads = listed((f"<#{league.threads[game]}>" for game in notice.games), most=10)
    lines = [
        "⚠️ "
        + say(
            "**An erased member's name is still on some of my messages** in {league}.",
            league=escape(league.home.name),
        ),
        say(
            "Unlock these threads. If they are not locked, only deleting them and their lines in the channel "
            "helps: {threads}.",
            threads=threads,
        )
        if threads
        else "",
        say("`/league check` shows any permission that I lack."),
    ]
    again = Button(say("Try again"), action("redraw", league.id, notice.person))
    return to_moderators(league, "\n".join(filter(None, lines)), Message(rows=[[again]]))


@button("redraw", Access.MODERATOR)
async def redraw(ctx: Context, person: int) -> Message:
    await ctx.apply(Change.notify, notices.Redraw(person))
    return Message(say("I am trying again, and will say so if anything is still left."))
