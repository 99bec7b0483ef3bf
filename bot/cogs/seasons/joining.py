"""A sign-up goes to the division that it belongs in."""

import msgspec

from bot.interactions.context import Context
from core.league.erased import former_rating
from core.league.rules.registration import eligibility
from core.league.rules.registration.entries import Details
from core.league.rules.seasons.divisions import division_for


async def route(ctx: Context, details: Details) -> Details:
    """Enters that division, and returns the details with any rating that the season already has."""
    here, account = ctx.league, ctx.member.account
    if not here.home.series or here.ended:
        return details
    season = [it for it in await ctx.service.season(here) if ctx.may_know(it)]
    given = next(filter(None, (eligibility.rating_given(it, account) for it in season)), None)
    if not given and any(eligibility.guards_ratings(league.settings) for league in season):
        given = next(filter(None, (former_rating(league, account) for league in season)), None)
    rating = given if details.rating is None else details.rating
    there = division_for(season, here, account, rating)
    if (
        rating is None
        and eligibility.guards_ratings(here.settings)
        and not eligibility.has_a_place(there, account)
    ):
        return details  # they are yet to be asked for it
    ctx.league = there
    eligibility.require_unchanged(season, given, details.rating)
    return details if there.entry_of(account) else msgspec.structs.replace(details, rating=rating)
