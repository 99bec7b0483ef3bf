"""/link, by a code in the account's biography or on a moderator's word, and leagues that require it."""

import secrets
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.seasons.divisions import route
from bot.cogs.sites import link_cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import asking, site_of
from bot.interactions.commands import command
from bot.interactions.context import REMEDIES, Context, person_of
from bot.interactions.router import button
from bot.render.message import Field, Form, Message, action
from bot.render.text import escape
from bot.service import now
from bot.sites import linking
from bot.sites.source import Profile
from core.errors import Refusal
from core.language import say
from core.league.change import require_running
from core.league.rules.registration import eligibility, entries, participation
from core.league.rules.registration.entries import Details
from core.league.rules.sites.links import needs_link
from core.league.settings import MINUTE
from core.league.state import League
from storage import links
from storage.links import Code, Link

CODE_LIFE = 30 * MINUTE
_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that looks like another


class NotLinked(Refusal):
    pass


class Linking(commands.Cog):
    @command(Access.NEWCOMER)
    async def link(
        self,
        ctx: Context,
        site: Literal["lichess"],
        username: app_commands.Range[str, 1, 100],
        member: discord.Member | None = None,
    ) -> Message:
        """Link your account on the league's game site, so that your results report themselves

        Args:
            site: Where the account is
            username: Its name there
            member: For moderators: whose it is, on your word
        """
        if member and (member.id != ctx.member.account or ctx.member.moderates(ctx.league)):
            return await vouch(ctx, username, member)
        return await link(ctx, username)


async def link_of(ctx: Context, account: int) -> Link | None:
    site, _ = site_of(ctx)
    found = await links.of(ctx.service.reader, site, ctx.guild.id, [account])
    return found.get(account)


async def _profile(ctx: Context, name: str) -> Profile:
    async with asking(ctx) as source:
        found = await source.profile(ctx.league.id, name)
    if found is None:
        raise Refusal(
            say("{site} has no account called {name}. Check the spelling.", site=site_of(ctx)[0], name=name)
        )
    return found


@button("ask_link", Access.NEWCOMER, opens_form=True)
async def ask_link(ctx: Context) -> Form:
    site, _ = site_of(ctx)
    return Form(
        say("Link your {site} account", site=site),
        action("link", ctx.league.id),
        [Field("username", say("Its user name", "of an account"))],
    )


@button("link", Access.NEWCOMER, opened_by="ask_link")
async def link(ctx: Context, username: str) -> Message:
    """Given the same name again, it checks the code."""
    site, source = site_of(ctx)
    account = ctx.member.account
    name, own = source.name_in(username), await link_of(ctx, account)
    if own and own.name.lower() == name.lower():
        await ctx.apply(participation.introduce)  # they may have proven it in another server
        return link_cards.linked(ctx.league, account, own.name)
    require_running(ctx.league)
    code = await links.code_of(ctx.service.reader, site, account, now())
    if code and code.name.lower() == name.lower():
        return await prove(ctx)
    secret = "RK-" + "".join(secrets.choice(_LETTERS) for _ in range(8))
    new = Code((await _profile(ctx, name)).name, secret, now() + CODE_LIFE)
    await ctx.service.writer.submit(lambda batch: links.put_code(batch.transaction, site, account, new))
    return link_cards.code(ctx.league, new, source.biography_page)


@button("prove", Access.NEWCOMER, in_place=True)
async def prove(ctx: Context) -> Message:
    site, source = site_of(ctx)
    account = ctx.member.account
    if (code := await links.code_of(ctx.service.reader, site, account, now())) is None:
        if (own := await link_of(ctx, account)) and own.proven:  # a double tap
            return link_cards.linked(ctx.league, account, own.name, say("`/link` can change that."))
        raise Refusal(say("That code has run out. /link gives you a new one."))
    found = await _profile(ctx, code.name)
    if code.code not in found.biography.upper():
        return link_cards.code(ctx.league, code, source.biography_page, missing=True)
    if await link_of(ctx, account):
        for league in await _leagues_to_leave(ctx):
            await _require_admitted(ctx, league, found.name)
    await ctx.apply(participation.introduce)
    proven = Link(account, found.name, found.standing, links.EVERYWHERE)
    await linking.link(ctx.service, ctx.league.id, site, ctx.member, proven)
    return link_cards.linked(
        ctx.league, account, found.name, say("You can take the code out of your biography.")
    )


async def _leagues_to_leave(ctx: Context) -> list[League]:
    """The leagues that they play in with their link.

    Games are looked up, so a change of account hides none.
    """
    playing = []
    for league in await ctx.bot.lookups.look_for(ctx.member.account):
        entry = league.entry_of(ctx.member.account)
        if entry and not entry.left and league.player(entry.id).site_name and not league.ended:
            if any(game.look.playing for game in league.open_games_of(entry.id)):
                raise Refusal(
                    say("You have a game running in {league}. Finish it first.", league=league.home.name)
                )
            playing.append(league)
    return playing


async def _require_admitted(ctx: Context, league: League, name: str) -> None:
    settings = league.settings
    if needs_link(league) and (allowed := eligibility.ratings_in_words(settings)):
        async with asking(ctx) as source:
            found = await source.profile(league.id, name, settings.site_game)
        if not eligibility.admits(settings, found.rating if found else None):
            raise Refusal(
                say(
                    "{name} does not fit the limits of {league}: {ratings}. /drop out first.",
                    league=league.home.name,
                    ratings=allowed,
                    name=name,
                )
            )


async def vouch(ctx: Context, username: str, member: discord.Member) -> Message:
    ctx.require_moderator()
    require_running(ctx.league)
    person = person_of(member)
    site, source = site_of(ctx)
    found = await _profile(ctx, source.name_in(username))
    theirs = await link_of(ctx, member.id)
    if theirs and not await links.shown_in(ctx.service.reader, site, ctx.guild.id, [member.id]):
        # The same whatever name was given, so that guessing tells nothing.
        raise Refusal(
            say("Only {member} can link their account here. Ask them to use /link.", member=person.name)
        )
    vouched = Link(member.id, found.name, found.standing, ctx.guild.id)
    await linking.link(ctx.service, ctx.league.id, site, person, vouched)
    return link_cards.vouched(ctx.league, vouched)


@button("unlink", Access.NEWCOMER, in_place=True)
async def unlink(ctx: Context) -> Message:
    account = ctx.member.account
    if (own := await link_of(ctx, account)) is None:
        raise Refusal(say("You have no account linked. /link makes one."))
    for league in await _leagues_to_leave(ctx):
        if needs_link(league) and own.server in (links.EVERYWHERE, league.home.server):
            raise Refusal(
                say(
                    "{league} needs a linked account. Link another with /link, or /drop out first.",
                    league=league.home.name,
                )
            )
    await linking.unlink(ctx.service, site_of(ctx)[0], own)
    return Message(say("**{name}** is no longer linked. Report your results by hand.", name=escape(own.name)))


@button("unvouch", Access.MODERATOR, in_place=True)
async def unvouch(ctx: Context, account: int) -> Message:
    theirs = await link_of(ctx, account)
    if theirs is None or theirs.proven:
        raise Refusal(
            say("No link of theirs rests on a moderator's word. One that they proved is theirs to remove.")
        )
    await linking.unlink(ctx.service, site_of(ctx)[0], theirs)
    return Message(
        say("{member} is no longer linked to **{name}**.", member=f"<@{account}>", name=escape(theirs.name))
    )


@button("site_accounts", Access.MODERATOR)
async def site_accounts(ctx: Context, page: int = 0) -> Message:
    site_of(ctx)
    return link_cards.roster(ctx.league, page)


REMEDIES[NotLinked] = lambda ctx, _: [link_cards.link_button(ctx.league)]


async def route_by_link(ctx: Context, details: Details) -> Details:
    """Enter the sign-up's division, as `route` does. Where a link is needed, the rating is the site's."""
    untyped, account = replace(details, rating=None), ctx.member.account
    routed = await route(ctx, untyped if needs_link(ctx.league) else details)
    league = ctx.league
    if not needs_link(league):
        return routed
    if (own := league.entry_of(account)) and not own.left:
        return untyped
    ctx.preview(entries.check_sign_up, untyped)
    if (link := await link_of(ctx, account)) is None:
        raise NotLinked(
            say(
                "{league} needs your {site} account. Link it, then join.",
                league=league.home.name,
                site=league.settings.site,
            )
        )
    season = await ctx.service.season(league)
    guarded = any(eligibility.guards_ratings(division.settings) for division in season)
    fixed = guarded and any(eligibility.rating_given(division, account) for division in season)
    # A form cannot follow the wait for the site, so any open questions are asked first.
    if fixed or entries.questions_open(league, account, untyped):
        return await route(ctx, untyped)
    async with asking(ctx, say("Or ask a moderator to add you.")) as source:
        found = await source.profile(league.id, link.name, league.settings.site_game)
    if found and found.standing is not link.standing:
        await linking.note_standings(ctx.service, site_of(ctx)[0], {link.name: found.standing})
    return await route(ctx, replace(details, rating=(found and found.rating) or 0))
