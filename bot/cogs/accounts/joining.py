"""Signing up for a league that needs a linked account, and takes the rating from it."""

from msgspec.structs import replace

from bot.cogs.accounts import cards
from bot.cogs.accounts.buttons import link_of
from bot.cogs.seasons.divisions import route
from bot.interactions.asking_sites import asking, site_of
from bot.interactions.context import REMEDIES, Context
from bot.sites import linking
from core.errors import Refusal
from core.league.rules.registration import eligibility, entries
from core.league.rules.registration.entries import Details
from core.league.rules.sites.accounts import needs_link


class NotLinked(Refusal):
    pass


REMEDIES[NotLinked] = lambda ctx, _: [cards.link_button(ctx.league)]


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
        raise NotLinked(f"{league.home.name} needs your {league.settings.site} account. Link it, then join.")
    season = await ctx.service.season(league)
    guarded = any(eligibility.guards_ratings(it.settings) for it in season)
    fixed = guarded and any(eligibility.rating_given(it, account) for it in season)
    # A form cannot follow the wait for the site, so any open questions are asked first.
    if fixed or entries.questions_open(league, account, untyped):
        return await route(ctx, untyped)
    async with asking(ctx, ", or ask a moderator to add you") as source:
        found = await source.profile(league.id, link.name, league.settings.site_game)
    if found and found.standing is not link.standing:
        await linking.note_standings(ctx.service, site_of(ctx)[0], {link.name: found.standing})
    return await route(ctx, replace(details, rating=(found and found.rating) or 0))
