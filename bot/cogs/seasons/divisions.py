"""Running every division of a season from one card."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot import drafting
from bot.cogs.seasons import cards
from bot.interactions.access import Access
from bot.interactions.context import REMEDIES, Context, Step
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Message, action
from bot.render.paging import fitted
from bot.render.text import escape, prose
from bot.service import now
from bot.views.calendar import ask_to_end_the_pause
from bot.views.people import name
from core.errors import Refusal
from core.league.rules.rounds import drafts
from core.league.rules.seasons import divisions, invitations, series
from core.league.state import League
from storage import leagues

REMEDIES[drafts.InvitationsOpen] = lambda ctx, _: [
    Button("Close them now", action("close_invitations", ctx.league.id))
]


REMEDIES[series.Banned] = lambda ctx, banned: (
    [Button("Lift the ban", action("lift_ban", ctx.league.id, banned.account))]
    if ctx.member.moderates(ctx.league)
    else []
)


async def _whole_season(ctx: Context) -> list[League]:
    season = await ctx.service.season(ctx.league)
    series.require_moderator(ctx.member, (it.home for it in season))
    return season


async def _own_divisions(ctx: Context) -> list[League]:
    return [it for it in await ctx.service.season(ctx.league) if ctx.member.moderates(it)]


@button("divisions", Access.MODERATOR)
async def overview(ctx: Context, lead: str = "") -> Message:
    season = await _own_divisions(ctx)
    ready = {it.id: draft.id for it in season if (draft := it.fresh_draft)}
    return cards.overview(ctx.league, season, await propose(ctx, ready) if ready else 0, lead)


async def _each(season: list[League], step: Callable[[League], Awaitable[object]]) -> str:
    """Returns the refusals as text. A division that is refused holds up no other."""
    problems = []
    for league in season:
        try:
            await step(league)
        except Refusal as refusal:
            problems.append(f"⚠️ **{escape(league.home.name)}**: {prose(str(refusal))}")
    return fitted(problems, 1500) if problems else ""


@button("pair_all", Access.MODERATOR, in_place=True)
async def pair_all(ctx: Context) -> Message:
    async def pair(league: League) -> None:
        league = await ctx.service.league(league.id)  # closing the invitations may have changed it
        await drafting.draft(ctx.service, ctx.bot.worker, league, ctx.member)

    return await overview(ctx, await _each(list(filter(cards.is_due, await _own_divisions(ctx))), pair))


@button("publish_all", Access.MODERATOR, in_place=True)
async def publish_all(ctx: Context, proposal: int, pause_end: int = 0) -> Message:
    """`pause_end` is that of a pause which the moderator has agreed to end."""
    shown = await proposed(ctx, proposal, dict[int, int])
    drafted = [league for league in await _own_divisions(ctx) if league.id in shown and league.draft]
    paused = max(drafted, key=lambda league: league.paused_until, default=None)
    if paused and now() < paused.paused_until != pause_end:
        confirm = action("publish_all", ctx.league.id, proposal, paused.paused_until)
        return ask_to_end_the_pause(paused, "every draft", confirm, now())

    async def publish(league: League) -> None:
        await ctx.service.apply(league.id, ctx.member, partial(drafts.publish, seen=shown[league.id]))

    problems = await _each(drafted, publish)
    return await overview(ctx, problems or "Published.")


@button("ask_fill", Access.MODERATOR)
async def ask_fill(ctx: Context) -> Message:
    season = await _whole_season(ctx)
    if not (moves := divisions.by_rating(season)):
        return Message("Everyone is already in the division for their rating.")
    return cards.ask_to_fill(ctx.league, season, moves, await propose(ctx, moves))


@button("fill", Access.MODERATOR, in_place=True)
async def fill(ctx: Context, proposal: int) -> Message:
    moves = await proposed(ctx, proposal, list[divisions.Move])
    await ctx.service.apply_to_all(await _whole_season(ctx), ctx.member, partial(divisions.fill, shown=moves))
    return await overview(ctx, "The divisions are filled, and whoever moved is told.")


@button("close_invitations", Access.MODERATOR, in_place=True)
async def close_invitations(ctx: Context) -> Message:
    await ctx.service.apply_to_all(await _whole_season(ctx), ctx.member, invitations.close)
    return await overview(ctx, "The invitations are closed, and free places are filled from below.")


@button("not_in", Access.NEWCOMER)
async def not_in(ctx: Context) -> Message:
    ctx.league = divisions.place_of(await ctx.service.season(ctx.league), ctx.member.account) or ctx.league
    await ctx.apply(invitations.decline)
    return Message("You are not playing this season. If that changes, press **I'm in**.")


@button("ban", Access.MODERATOR, in_place=True)
async def ban(ctx: Context, entry: int, reason: str | None = None) -> Message:
    league = ctx.league
    seasons = await leagues.seasons(ctx.service.reader, league.home)
    latest = seasons[-1] if seasons else []
    series.require_moderator(ctx.member, (it.home for it in latest))
    others = [await ctx.service.league(it.id) for it in latest if it.id != league.id]
    after, *_ = await ctx.service.apply_to_all(
        [league, *others], ctx.member, partial(series.ban, entry=entry, reason=reason)
    )
    ctx.step = Step(league, after, taken=True)
    return Message(
        f"{name(league, entry)} is disqualified, and banned from **{escape(league.home.series or '')}**. "
        "Undoing the disqualification lifts that, and so would deleting this league."
    )


@button("lift_ban", Access.MODERATOR, in_place=True)
async def lift_ban(ctx: Context, account: int) -> Message:
    seasons = await leagues.seasons(ctx.service.reader, ctx.league.home)
    series.require_moderator(ctx.member, (it.home for season in seasons[-1:] for it in season))
    holders = [
        await ctx.service.league(it.id)
        for season in seasons
        for it in season
        if series.bans(it.home, account)
    ]
    await ctx.service.apply_to_all(holders, ctx.member, partial(series.lift, account=account))
    return Message("The ban is lifted. They can join, or be added.")
